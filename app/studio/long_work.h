#pragma once

#include <QWidget>
#include <atomic>
#include <chrono>
#include <functional>
#include <future>

namespace cueline::studio {

/// Takes the share of the work that is done, or a negative number if that is not known. It throws once the
/// user has called the work off.
using ReportProgress = std::function<void(double share)>;

/// Work that goes on on another thread, until it is done or this is destroyed.
class BackgroundWork {
public:
    explicit BackgroundWork(std::function<void(const ReportProgress&)> work);
    BackgroundWork(const BackgroundWork&) = delete;
    BackgroundWork& operator=(const BackgroundWork&) = delete;
    ~BackgroundWork() { called_off_ = true; }

    /// The window stays alive behind a progress bar with a Cancel button. Work that is done within
    /// `unnoticed` shows none.
    void wait(QWidget& window, const QString& label, std::chrono::milliseconds unnoticed);

    /// Waits for the end. Returns false if it was called off. What the work threw is thrown here.
    bool finish();

private:
    std::atomic<bool> called_off_ = false;
    std::atomic<double> done_ = -1;
    std::future<void> result_;
};

/// Starts such work, waits for it, and finishes it.
bool do_long_work(QWidget& window, const QString& label,
                  const std::function<void(const ReportProgress&)>& work,
                  std::chrono::milliseconds unnoticed = std::chrono::milliseconds(150));

/// On the thread of such work, throws if it has been called off. Elsewhere it does nothing.
void stop_if_called_off();

/// Tells the user, in a box, of something that was not done.
void report_failure(QWidget& window, const QString& what, const std::exception& why);

}  // namespace cueline::studio
