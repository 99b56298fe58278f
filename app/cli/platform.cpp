// The POSIX implementation.
#include "app/cli/platform.h"

#include <csignal>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" char** environ;

namespace cueline::cli {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

struct Spawned {
    pid_t id = 0;
    int pipe = -1;  ///< our end
};

/// Starts a program with a pipe as its standard input or its standard output.
Spawned spawn(std::vector<std::string> arguments, int stream) {
    int ends[2];
    if (pipe(ends) != 0) throw std::system_error(errno, std::generic_category(), "no pipe can be made");
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    if (stream == STDOUT_FILENO) std::swap(ends[0], ends[1]);
    std::vector<char*> argv;
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], stream);
    Spawned child{.pipe = ends[1]};
    const int error = posix_spawnp(&child.id, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error == 0) return child;
    close(ends[1]);
    throw std::system_error(error, std::generic_category(),
                            arguments[0] + " is needed, but cannot be started");
}

std::optional<int> wait_for(const Spawned& child) {
    close(child.pipe);
    int status = 0;
    while (waitpid(child.id, &status, 0) < 0) {
        if (errno != EINTR) return std::nullopt;
    }
    return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

}  // namespace

bool errors_go_to_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::filesystem::path sibling(const std::string& name) {
    std::error_code ignored;  // the name alone is then looked for along PATH
    return std::filesystem::read_symlink("/proc/self/exe", ignored).replace_filename(name);
}

void become_sibling(const std::string& name, char** argv) {
    const std::string program = sibling(name).string();
    execvp(program.c_str(), argv);
    throw std::system_error(errno, std::generic_category(), program + " cannot be started");
}

void limit_memory([[maybe_unused]] std::size_t bytes) {
#ifndef __SANITIZE_ADDRESS__  // which reserves terabytes
    const rlimit memory{bytes, bytes};
    setrlimit(RLIMIT_AS, &memory);
#endif
    const rlimit no_dump{0, 0};
    setrlimit(RLIMIT_CORE, &no_dump);
}

Output output_of(std::vector<std::string> arguments, const std::function<void()>& poll) {
    constexpr int milliseconds = 50;
    const Spawned child = spawn(std::move(arguments), STDOUT_FILENO);
    std::string bytes;
    try {
        for (std::string block(1 << 16, '\0');; poll()) {
            if (pollfd watched{child.pipe, POLLIN, 0}; ::poll(&watched, 1, milliseconds) <= 0) continue;
            const ssize_t count = read(child.pipe, block.data(), block.size());
            if (count == 0 || (count < 0 && errno != EINTR)) break;
            if (count > 0) bytes.append(block, 0, std::size_t(count));
        }
    } catch (...) {
        kill(child.id, SIGKILL);
        wait_for(child);
        throw;
    }
    return {std::move(bytes), wait_for(child)};
}

void defer_interrupts() {
    for (const int each : {SIGINT, SIGTERM, SIGHUP})
        std::signal(each, [](int number) { caught_signal = number; });
    for (const int each : {SIGPIPE, SIGXFSZ}) std::signal(each, SIG_IGN);
}

void check_interrupt() {
    if (caught_signal != 0) throw Interrupted{128 + caught_signal};
}

ChildProcess::ChildProcess(std::vector<std::string> arguments) {
    const Spawned child = spawn(std::move(arguments), STDIN_FILENO);
    id_ = child.id;
    input_ = child.pipe;
}

ChildProcess::~ChildProcess() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    finish();
}

bool ChildProcess::write(std::span<const std::uint8_t> bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(input_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes = bytes.subspan(std::size_t(written));
    }
    return true;
}

bool ChildProcess::finish() {
    return wait_for({std::exchange(id_, 0), std::exchange(input_, -1)}) == 0;
}

}  // namespace cueline::cli
