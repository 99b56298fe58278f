#include "app/studio/long_work.h"

#include <QEventLoop>
#include <QMessageBox>
#include <QProgressDialog>
#include <QTimer>

namespace cueline::studio {
namespace {

struct CalledOff {};

constexpr int steps = 1000;

thread_local const std::atomic<bool>* called_off_here = nullptr;

}  // namespace

void stop_if_called_off() {
    if (called_off_here != nullptr && *called_off_here) throw CalledOff();
}

BackgroundWork::BackgroundWork(std::function<void(const ReportProgress&)> work)
    : result_(std::async(std::launch::async, [this, work = std::move(work)] {
          called_off_here = &called_off_;
          work([this](double share) {
              done_ = share;
              stop_if_called_off();
          });
      })) {}

void BackgroundWork::wait(QWidget& window, const QString& label, std::chrono::milliseconds unnoticed) {
    if (result_.wait_for(unnoticed) == std::future_status::ready) return;
    QProgressDialog dialog(label, QObject::tr("Cancel"), 0, 0, &window);
    dialog.setWindowTitle("Cueline");
    dialog.setMinimumWidth(360);
    dialog.setAutoReset(false);
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        if (result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) return dialog.accept();
        if (done_ < 0) return;
        dialog.setMaximum(steps);
        dialog.setValue(int(done_ * steps));
    });
    watch.start(30);
    const bool had_the_keys = window.isActiveWindow();
    called_off_ = dialog.exec() != QDialog::Accepted;
    if (had_the_keys) window.activateWindow();
}

bool BackgroundWork::finish() {
    try {
        result_.get();
        return true;
    } catch (const CalledOff&) {
        return false;
    }
}

bool do_long_work(QWidget& window, const QString& label,
                  const std::function<void(const ReportProgress&)>& work,
                  std::chrono::milliseconds unnoticed) {
    BackgroundWork running(work);
    running.wait(window, label, unnoticed);
    return running.finish();
}

void report_failure(QWidget& window, const QString& what, const std::exception& why) {
    QMessageBox box(QMessageBox::Critical, what, what + "\n\n" + QString::fromUtf8(why.what()),
                    QMessageBox::Ok, &window);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

}  // namespace cueline::studio
