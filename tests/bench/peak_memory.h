#pragma once

#include <fstream>
#include <string>

/// The most memory that the process has had at once.
inline double peak_megabytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") continue;
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}
