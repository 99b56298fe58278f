#include "app/studio/application.h"

#include <exception>

namespace cueline::studio {

bool Application::notify(QObject* receiver, QEvent* event) {
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::exception& error) {
        report(QString::fromUtf8(error.what()));
    } catch (...) {
        report(tr("the cause is not known"));
    }
    // A window would otherwise close without having asked about unsaved work.
    if (event->type() == QEvent::Close) event->ignore();
    return true;
}

/// It is queued, since the event may have been a paint, in which no other widget may be changed.
void Application::report(const QString& cause) {
    QMetaObject::invokeMethod(this, [this, cause] { Q_EMIT faulted(cause); }, Qt::QueuedConnection);
}

}  // namespace cueline::studio
