#pragma once

#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

#include "app/studio/document.h"
#include "app/studio/playback.h"

namespace cueline::studio {

/// Gives what is typed or pasted as a direction at the playhead: to the actor whom it names, or who is
/// selected, or who was last spoken to. It offers to finish the word that is being typed, and Tab takes the
/// first offer.
class CommandBox : public QLineEdit {
    Q_OBJECT

public:
    CommandBox(Document& document, Playback& playback);

Q_SIGNALS:
    void shot_added();
    void finished();  ///< the keys can go back to the view

protected:
    bool event(QEvent* event) override;

private:
    std::optional<std::size_t> addressee() const;
    void prompt();
    void offer_completions();
    void give();

    /// Has the direction that was just given follow what is happening then, and each speech the one before. A
    /// shape of path becomes a stroke.
    void anchor_the_last();

    Document& document_;
    Playback& playback_;
    QStringListModel completions_;
    QCompleter completer_{&completions_};
};

}  // namespace cueline::studio
