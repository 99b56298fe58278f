// The screenplay that the scene was staged from. It follows the playhead, and a click on a paragraph goes
// there.
#pragma once

#include <QTextEdit>

#include "app/studio/document.h"
#include "app/studio/playback.h"

namespace cueline::studio {

class ScriptPanel : public QTextEdit {
    Q_OBJECT

public:
    ScriptPanel(Document& document, Playback& playback);

    /// Of Scene::script, the one that is being played.
    std::optional<std::size_t> current() const { return current_; }

    /// The middle of its first line, in the viewport.
    QPoint place_of(std::size_t passage) const;

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void set_in_type();
    void follow_the_playhead();
    QTextCursor cursor_at(int position) const;

    Document& document_;
    Playback& playback_;
    std::vector<scene::ScriptPassage> shown_;
    std::vector<int> starts_;    ///< of each passage in the text, and then its end
    std::vector<double> times_;  ///< seconds
    std::optional<std::size_t> current_;
};

}  // namespace cueline::studio
