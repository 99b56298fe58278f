// The picture of each action, made from its example on another thread, and kept.
#pragma once

#include <QHash>
#include <QPixmap>
#include <QThreadPool>
#include <atomic>

#include "app/studio/document.h"

namespace cueline::studio {

class ActionPictures : public QObject {
    Q_OBJECT

public:
    /// The one that the window keeps.
    static ActionPictures& of(QWidget& window);

    ~ActionPictures() override;

    /// Returns at once. Until drawn() has been emitted for it, it is null.
    QPixmap picture(const Document::State& state, const std::string& as);

Q_SIGNALS:
    void drawn();

private:
    explicit ActionPictures(QWidget& window);
    void stop_if_closing() const;

    QWidget& window_;
    QHash<QString, QPixmap> pictures_;
    std::atomic_bool is_closing_ = false;
    director::Assets assets_;
    QThreadPool painter_;
};

}  // namespace cueline::studio
