// The installed furniture, each piece with its icon, to be browsed or searched.
#pragma once

#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QListView>

#include "director/load/furniture/catalogue.h"

namespace cueline::studio {

class FurniturePalette : public QFrame {
public:
    using Choose = std::function<void(const director::furniture::Piece&)>;

    /// It is shown as a menu is, and deletes itself once it is closed.
    FurniturePalette(QWidget& window, Choose choose);

    void pop_up(const QPoint& on_screen);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Model;
    void show_matches();
    void describe(const QModelIndex& item);
    void choose(const QModelIndex& item);

    std::shared_ptr<const director::furniture::Catalogue> catalogue_;
    Choose choose_;
    Model* model_;
    QLineEdit* search_ = new QLineEdit;
    QComboBox* categories_ = new QComboBox;
    QListView* list_ = new QListView;
    QLabel* details_ = new QLabel;
};

}  // namespace cueline::studio
