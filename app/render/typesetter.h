#pragma once

#include <array>
#include <memory>

class QGuiApplication;

namespace cueline::render {

/// While one lives, Qt can set text. It needs no display.
class Typesetter {
public:
    Typesetter();
    ~Typesetter();

private:
    int count_ = 1;
    std::array<char, 8> name_{"cueline"};
    char* arguments_ = name_.data();
    std::unique_ptr<QGuiApplication> application_;
};

}  // namespace cueline::render
