// The POSIX implementation.
#include "app/cli/platform.h"

#include <csignal>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" char** environ;

namespace cueline::cli {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

}  // namespace

bool errors_go_to_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void become_sibling(const std::string& name, char** argv) {
    std::error_code error;
    std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", error);
    if (error) self = argv[0];
    const std::string sibling = self.replace_filename(name).string();
    execvp(sibling.c_str(), argv);
    throw std::system_error(errno, std::generic_category(), sibling + " cannot be started");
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
    int ends[2];
    if (pipe(ends) != 0) throw std::system_error(errno, std::generic_category(), "no pipe can be made");
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    std::vector<char*> argv;
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    const int error = posix_spawnp(&id_, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error != 0) {
        close(ends[1]);
        throw std::system_error(error, std::generic_category(),
                                arguments[0] + " is needed, but cannot be started");
    }
    input_ = ends[1];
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
    close(std::exchange(input_, -1));
    int status = 0;
    const pid_t id = std::exchange(id_, 0);
    while (waitpid(id, &status, 0) < 0) {
        if (errno != EINTR) return false;
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace cueline::cli
