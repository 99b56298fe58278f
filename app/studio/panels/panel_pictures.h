// Small pictures of the storyboard's panels, which the renderer makes while the user works.
#pragma once

#include <QPixmap>
#include <QProcess>
#include <QTemporaryDir>
#include <QTimer>

#include "director/board/beats.h"

namespace cueline::studio {

class PanelPictures : public QObject {
    Q_OBJECT

public:
    static constexpr QSize size{240, 135};

    PanelPictures();
    ~PanelPictures() override;

    /// Returns at once. It does nothing if it has those pictures, as it does after a change of words.
    void draw(const scene::Scene& scene, const std::vector<director::Beat>& beats, const QString& style);

    /// Null until it is drawn.
    QPixmap of(const director::Beat& beat) const { return pictures_.value(key_of(beat)); }

Q_SIGNALS:
    void drawn();
    void failed(const QString& cause);

private:
    static qint64 key_of(const director::Beat& beat) { return qRound64(beat.pictured * 100); }
    void start();
    void stop();
    void collect();

    QTemporaryDir folder_;
    QProcess renderer_;
    QTimer pause_;  ///< so that a drag starts the renderer once
    scene::Scene scene_;
    scene::Scene pictured_;  ///< without its storyboard
    QString style_;
    std::vector<qint64> wanted_;
    QHash<qint64, QPixmap> pictures_;
    bool is_stale_ = false;  ///< they are of another scene, and are shown until there are better
};

}  // namespace cueline::studio
