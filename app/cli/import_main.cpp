// `cueline-import FILE`: reads a model, and writes it to standard output for the program that started this.
// If the file is refused, it writes why instead, and exits with status 2.
#include <iostream>

#include "app/cli/invocation.h"
#include "motionlib/formats/model_bytes.h"
#include "motionlib/formats/model_file.h"
#include "scene/platform.h"

int main(int argc, char** argv) {
    using namespace cueline;
    constexpr std::size_t most_memory = std::size_t(6) << 30;
    if (argc != 2) {
        std::cerr << "cueline starts this program by itself; to look at a model, use `cueline inspect`\n";
        return cli::exit_status::refused;
    }
    scene::limit_memory(most_memory);
    try {
        std::cout << motionlib::bytes_of(motionlib::read_model(argv[1]));
        return cli::exit_status::done;
    } catch (const scene::FileError& error) {
        std::cout << error.what();
    } catch (const std::exception& error) {
        std::cout << argv[1] << ": cannot be read; it is damaged, or too large (" << error.what() << ")";
    }
    return cli::exit_status::refused;
}
