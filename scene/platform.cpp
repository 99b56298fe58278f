// The POSIX implementation.
#include "scene/platform.h"

#include <array>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" char** environ;

namespace cueline::scene {
namespace {

std::atomic<int> caught_signal = 0;
std::array<int, 2> alarm_pipe{-1, -1};  // by which the signal's handler wakes the watchdog

/// What must not outlive an interrupted program.
struct Leftovers {
    std::mutex lock;
    std::set<std::filesystem::path> files;
    std::set<pid_t> children;
};

Leftovers& leftovers() {
    static auto* const all = new Leftovers;  // never destroyed, since the watchdog may wake during exit
    return *all;
}

void note_signal(int number) {
    const int error = errno;
    if (caught_signal.exchange(number) == 0) [[maybe_unused]]
        const ssize_t written = write(alarm_pipe[1], "", 1);
    errno = error;
}

/// Gives the program a moment to unwind by itself, and then clears up for it and ends it.
void watch_for_interrupts() {
    constexpr std::chrono::milliseconds grace(500);
    for (char byte = 0; read(alarm_pipe[0], &byte, 1) != 1;) {
        if (errno != EINTR) return;
    }
    std::this_thread::sleep_for(grace);
    leftovers().lock.lock();  // for good, so that nothing more is started
    for (const pid_t child : leftovers().children) kill(child, SIGKILL), waitpid(child, nullptr, 0);
    for (const std::filesystem::path& file : leftovers().files) unlink(file.c_str());
    [[maybe_unused]] const ssize_t written =
        write(STDERR_FILENO, Interrupted::message.data(), Interrupted::message.size());
    _exit(128 + caught_signal);
}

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
    const std::scoped_lock guard(leftovers().lock);
    const int error = posix_spawnp(&child.id, argv[0], &actions, nullptr, argv.data(), environ);
    if (error == 0) leftovers().children.insert(child.id);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error == 0) return child;
    close(ends[1]);
    throw std::system_error(error, std::generic_category(),
                            arguments[0] + " is needed, but cannot be started");
}

std::optional<int> wait_for(const Spawned& child) {
    close(child.pipe);
    // A child keeps its id until it is reaped, so the watchdog can never kill a stranger who has taken that.
    for (siginfo_t ending{};
         waitid(P_PID, id_t(child.id), &ending, WEXITED | WNOWAIT) < 0 && errno == EINTR;) {
    }
    const std::scoped_lock guard(leftovers().lock);
    leftovers().children.erase(child.id);
    int status = 0;
    if (waitpid(child.id, &status, 0) < 0) return std::nullopt;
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
    if (alarm_pipe[0] < 0 && pipe(alarm_pipe.data()) == 0) {
        for (const int end : alarm_pipe) fcntl(end, F_SETFD, FD_CLOEXEC);
        std::thread(watch_for_interrupts).detach();
    }
    for (const int each : {SIGINT, SIGTERM, SIGHUP}) std::signal(each, note_signal);
    for (const int each : {SIGPIPE, SIGXFSZ}) std::signal(each, SIG_IGN);
}

void note_unfinished(const std::filesystem::path& file, bool is_unfinished) {
    const std::scoped_lock guard(leftovers().lock);
    is_unfinished ? void(leftovers().files.insert(file)) : void(leftovers().files.erase(file));
}

void check_interrupt() {
    if (caught_signal != 0) throw Interrupted{128 + caught_signal};
}

ChildProcess::ChildProcess(std::vector<std::string> arguments) {
    const Spawned child = spawn(std::move(arguments), STDIN_FILENO);
    id_ = child.id;
    input_ = child.pipe;
#ifdef F_SETPIPE_SZ
    fcntl(input_, F_SETPIPE_SZ, 1 << 20);  // so that a frame goes through in a few turns, and not in dozens
#endif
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

std::error_code sync_to_disk(const std::filesystem::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int error = descriptor < 0 || ::fsync(descriptor) != 0 ? errno : 0;
    if (descriptor >= 0) ::close(descriptor);
    return {error, std::generic_category()};
}

}  // namespace cueline::scene
