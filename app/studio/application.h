// The studio's application, in which no exception ends the program.
#pragma once

#include <QApplication>

namespace cueline::studio {

/// Every input, timer, paint and queued call is an event that passes through notify(). Work on another thread
/// hands its exception to the event that waits for it.
class Application : public QApplication {
    Q_OBJECT

public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;

Q_SIGNALS:
    /// An event was cut short by an exception that nothing else caught. It is emitted later, by itself.
    void faulted(const QString& cause);

private:
    void report(const QString& cause);
};

}  // namespace cueline::studio
