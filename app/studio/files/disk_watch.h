// A bar that comes up when another program changes the scene's file.
#pragma once

#include <QDateTime>
#include <QLabel>
#include <QTimer>

#include "app/studio/document.h"

namespace cueline::studio {

class DiskWatch : public QFrame {
public:
    explicit DiskWatch(Document& document);

    /// Whether saving would write over something that the studio has not seen.
    bool has_changed() const;

private:
    std::optional<std::string> bytes_on_disk() const;
    void take_as_known();
    void look();
    void reload();

    Document& document_;
    QLabel* message_;
    QTimer every_second_;  ///< which, unlike a notification, works on a network's disks too
    std::optional<std::string> known_;
    std::pair<QDateTime, qint64> last_seen_;
};

}  // namespace cueline::studio
