// All that the programs ask of the operating system beyond the standard library.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace cueline::cli {

bool errors_go_to_a_terminal();

/// Replaces this process by the program of that name in the same folder. Throws if there is none.
[[noreturn]] void become_sibling(const std::string& name, char** argv);

struct Interrupted {
    int exit_status = 0;
};

/// From now on Ctrl-C only takes effect in check_interrupt(), so that unfinished files are removed, and a
/// write that cannot be done is an error and not a signal.
void defer_interrupts();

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

}  // namespace cueline::cli
