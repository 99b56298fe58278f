// What the fuzz targets share. A reader may refuse its input with a FileError; anything else is a fault.
#pragma once

#include <cstdint>
#include <string>

#include "scene/diagnostic.h"
#include "scene/text.h"

/// Each target defines this. It gets the text as a file would give it.
void try_text(const std::string& text);

// NOLINTNEXTLINE(misc-definitions-in-headers): a target is one source file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        try_text(cueline::scene::decoded(std::string(data, data + size), "input"));
    } catch (const cueline::scene::FileError&) {
        return 0;
    }
    return 0;
}
