#pragma once

#include <QWidget>
#include <chrono>
#include <functional>

namespace cueline::studio {

/// Takes the share of the work that is done, or a negative number if that is not known. It throws once the
/// user has called the work off.
using ReportProgress = std::function<void(double share)>;

/// Runs `work` on another thread, while the window stays alive behind a progress bar with a Cancel button.
/// Work that is done within `unnoticed` shows none. Returns false if it was called off. What `work` throws is
/// thrown here.
bool do_long_work(QWidget& window, const QString& label,
                  const std::function<void(const ReportProgress&)>& work,
                  std::chrono::milliseconds unnoticed = std::chrono::milliseconds(150));

/// On the thread of such work, throws if it has been called off. Elsewhere it does nothing.
void stop_if_called_off();

/// Tells the user, in a box, of something that was not done.
void report_failure(QWidget& window, const QString& what, const std::exception& why);

}  // namespace cueline::studio
