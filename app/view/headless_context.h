#pragma once

namespace cueline::view {

/// An OpenGL context that needs no display. It is current for as long as it lives.
class HeadlessContext {
public:
    /// Throws if the system has none to give.
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    void* display_;
};

}  // namespace cueline::view
