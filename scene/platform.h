// All that Cueline asks of the operating system beyond the standard library.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace cueline::scene {

bool errors_go_to_a_terminal();

/// The program of that name in the same folder as this one.
std::filesystem::path sibling(const std::string& name);

/// Replaces this process by a sibling. Throws if there is none.
[[noreturn]] void become_sibling(const std::string& name, char** argv);

/// Past this, allocating fails.
void limit_memory(std::size_t bytes);

/// Waits until a file's bytes, or a folder's names, are on the disk.
std::error_code sync_to_disk(const std::filesystem::path& path);

struct Output {
    std::string bytes;
    std::optional<int> status;  ///< none if it was killed, or crashed
};

/// Runs a program, through no shell, and gathers its standard output. `poll` is called several times a
/// second; if that throws, the program is killed. Throws if it cannot be started.
Output output_of(std::vector<std::string> arguments, const std::function<void()>& poll);

struct Interrupted {
    static constexpr std::string_view message = "cueline: interrupted; nothing is written\n";

    int exit_status = 0;
};

/// From now on Ctrl-C takes effect in check_interrupt(), so that unfinished files are removed. If the program
/// has not ended half a second later, those are removed for it, its children are killed, and it is ended. A
/// write that cannot be done is an error and not a signal.
void defer_interrupts();

/// Says whether a file is half written, and so has to go if the program is ended from inside stuck work.
void note_unfinished(const std::filesystem::path& file, bool is_unfinished);

/// Throws Interrupted.
void check_interrupt();

/// A program that reads what we write. Its arguments go to it as they are, through no shell.
class ChildProcess {
public:
    /// Throws if it cannot be started.
    explicit ChildProcess(std::vector<std::string> arguments);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Each returns false if the program has failed.
    bool write(std::span<const std::uint8_t> bytes) const;
    bool finish();

private:
    int id_ = 0;
    int input_ = -1;
};

}  // namespace cueline::scene
