// Every action, mood and clip, each with its picture, to be browsed by pen or searched by name.
#pragma once

#include <QFrame>
#include <QLineEdit>
#include <QListView>
#include <QTabBar>

#include "app/studio/document.h"
#include "app/studio/editing/repertoire.h"

class QLabel;

namespace cueline::studio {

class ActionPalette : public QFrame {
    Q_OBJECT

public:
    /// The pictures are kept by `window`. It offers what the scene of `state` has.
    ActionPalette(QWidget& window, const Document::State& state, const QString& prompt);

    /// Shows it as a menu is shown, beside that point. It deletes itself once it is closed.
    void pop_up(const QPoint& on_screen);

Q_SIGNALS:
    void chosen(const std::string& as);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Model;
    void add_shelves();
    void show_matches();
    void choose(const QModelIndex& item);

    std::vector<Offer> offers_;
    Model* model_;
    QLineEdit* search_ = new QLineEdit;
    QTabBar* shelves_ = new QTabBar;
    QListView* list_ = new QListView;
    QLabel* example_;
};

}  // namespace cueline::studio
