#include "app/studio/menus/furniture_palette.h"

#include <QGridLayout>
#include <QPainter>
#include <QScreen>
#include <set>

#include "app/studio/menus/picture_list.h"
#include "app/studio/qt_types.h"
#include "director/load/furniture/archive.h"
#include "director/load/furniture/piece_names.h"

namespace cueline::studio {

namespace furniture = director::furniture;

/// An icon is read only when its piece comes into sight.
class FurniturePalette::Model : public QAbstractListModel {
public:
    static constexpr QSize icon_size{96, 96};

    Model(QObject* parent, const QSize& cell, double pixel_ratio)
        : QAbstractListModel(parent), cell_(cell), pixel_ratio_(pixel_ratio) {}

    void show(std::vector<const furniture::Piece*> pieces) {
        beginResetModel();
        pieces_ = std::move(pieces);
        endResetModel();
    }

    const furniture::Piece& piece_at(const QModelIndex& item) const {
        return *pieces_[std::size_t(item.row())];
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(pieces_.size());
    }

    QVariant data(const QModelIndex& item, int role) const override {
        if (role == Qt::DisplayRole) return text_of(piece_at(item).name);
        if (role == Qt::SizeHintRole) return cell_;
        if (role != Qt::DecorationRole) return {};
        QPixmap& icon = icons_[&piece_at(item)];
        if (icon.isNull()) icon = icon_of(piece_at(item));
        return icon;
    }

private:
    QPixmap icon_of(const furniture::Piece& piece) const {
        QPixmap icon(icon_size * pixel_ratio_);
        icon.fill(Qt::transparent);
        if (const QImage picture = picture_of(piece); !picture.isNull()) {
            const QImage fitted = picture.scaled(icon.size(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
            QPainter(&icon).drawImage(icon.rect().center() - fitted.rect().center(), fitted);
        }
        icon.setDevicePixelRatio(pixel_ratio_);
        return icon;
    }

    /// A piece that has none is known by its name.
    QImage picture_of(const furniture::Piece& piece) const {
        try {
            const furniture::Archive& library =
                libraries_.try_emplace(piece.library, piece.library).first->second;
            return QImage::fromData(QByteArray::fromStdString(library.read(piece.icon)));
        } catch (const scene::FileError&) {
            return {};
        }
    }

    QSize cell_;
    double pixel_ratio_;
    std::vector<const furniture::Piece*> pieces_;
    mutable std::map<const furniture::Piece*, QPixmap> icons_;
    mutable std::map<std::filesystem::path, furniture::Archive> libraries_;
};

FurniturePalette::FurniturePalette(QWidget& window, Choose choose)
    : QFrame(&window, Qt::Popup), catalogue_(furniture::installed_catalogue()), choose_(std::move(choose)) {
    constexpr int columns = 6;
    constexpr int rows = 3;
    const QSize cell = Model::icon_size + QSize(22, fontMetrics().height() + 12);
    model_ = new Model(this, cell, window.devicePixelRatioF());
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);  // or the click that closes it would draw
    setFrameShape(QFrame::StyledPanel);

    search_->setPlaceholderText(tr("Search the furniture"));
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    std::set<std::string> categories;
    for (const furniture::Piece& piece : catalogue_->pieces) categories.insert(piece.category);
    categories_->addItem(tr("Everything"));
    for (const std::string& category : categories) categories_->addItem(text_of(category));
    categories_->setFocusPolicy(Qt::NoFocus);
    lay_out_as_pictures(*list_, cell, columns, rows);
    list_->setModel(model_);
    details_->setTextFormat(Qt::PlainText);
    details_->setWordWrap(true);
    details_->setAlignment(Qt::AlignTop);
    details_->setFixedHeight(2 * fontMetrics().lineSpacing() + 2);
    details_->setStyleSheet("color: #77797f");

    auto* grid = new QGridLayout(this);
    grid->addWidget(search_, 0, 0);
    grid->addWidget(categories_, 0, 1);
    grid->addWidget(list_, 1, 0, 1, 2);
    grid->addWidget(details_, 2, 0, 1, 2);

    connect(search_, &QLineEdit::textEdited, this, &FurniturePalette::show_matches);
    connect(search_, &QLineEdit::returnPressed, this, [this] { this->choose(list_->currentIndex()); });
    connect(categories_, &QComboBox::currentIndexChanged, this, &FurniturePalette::show_matches);
    connect(list_, &QListView::clicked, this, &FurniturePalette::choose);
    connect(list_, &QListView::entered, list_, &QListView::setCurrentIndex);
    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, &FurniturePalette::describe);
    show_matches();
}

void FurniturePalette::pop_up(const QPoint& on_screen) {
    adjustSize();
    const QRect room = parentWidget()->screen()->availableGeometry();
    move(std::max(room.left(), std::min(on_screen.x(), room.right() - width())),
         std::max(room.top(), std::min(on_screen.y(), room.bottom() - height())));
    show();
    search_->setFocus();
}

void FurniturePalette::show_matches() {
    std::vector<const furniture::Piece*> shown = search(*catalogue_, search_->text().toStdString());
    if (categories_->currentIndex() > 0)
        std::erase_if(
            shown, [&](const auto* piece) { return text_of(piece->category) != categories_->currentText(); });
    details_->setText(catalogue_->pieces.empty()
                          ? tr("No furniture is installed; %1.").arg(text_of(furniture::how_to_install()))
                      : shown.empty()               ? tr("Nothing here goes by that name.")
                      : !catalogue_->faults.empty() ? text_of(catalogue_->faults.front().message)
                                                    : QString());
    model_->show(std::move(shown));
    if (!search_->text().isEmpty()) list_->setCurrentIndex(model_->index(0));
}

void FurniturePalette::describe(const QModelIndex& item) {
    if (!item.isValid()) return;
    const furniture::Piece& piece = model_->piece_at(item);
    const auto metres = [&](int axis) { return QString::number(piece.size[axis], 'f', 2); };
    details_->setText(tr("%1: %2 m wide, %3 m high and %4 m deep\n%5, %6")
                          .arg(text_of(piece.name), metres(0), metres(1), metres(2),
                               text_of(piece.credit.author), text_of(piece.credit.licence)));
}

void FurniturePalette::choose(const QModelIndex& item) {
    if (!item.isValid()) return;
    close();
    choose_(model_->piece_at(item));
}

bool FurniturePalette::eventFilter(QObject* /*watched*/, QEvent* event) {
    return pass_arrows_to(*list_, *event);
}

}  // namespace cueline::studio
