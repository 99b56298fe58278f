#include "app/studio/menus/action_palette.h"

#include <QLabel>
#include <QScreen>
#include <QVBoxLayout>

#include "app/studio/menus/action_pictures.h"
#include "app/studio/menus/picture_list.h"
#include "app/studio/menus/small_pictures.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"

namespace cueline::studio {

/// A picture is asked for only when its item comes into sight.
class ActionPalette::Model : public QAbstractListModel {
public:
    Model(QObject* parent, ActionPictures& pictures, Document::State state, const QSize& cell)
        : QAbstractListModel(parent), pictures_(pictures), state_(std::move(state)), cell_(cell) {
        blank_.fill(color_of(view::palette::paper));
    }

    void show(std::vector<Offer> offers) {
        beginResetModel();
        offers_ = std::move(offers);
        endResetModel();
    }

    const Offer& offer_at(const QModelIndex& item) const { return offers_[std::size_t(item.row())]; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(offers_.size());
    }

    QVariant data(const QModelIndex& item, int role) const override {
        if (role == Qt::DisplayRole) return text_of(offer_at(item).name);
        if (role == Qt::SizeHintRole) return cell_;
        if (role != Qt::DecorationRole) return {};
        const QPixmap picture = pictures_.picture(state_, offer_at(item).as);
        return picture.isNull() ? blank_ : picture;
    }

private:
    ActionPictures& pictures_;
    Document::State state_;
    QSize cell_;
    QPixmap blank_{action_picture_size};
    std::vector<Offer> offers_;
};

ActionPalette::ActionPalette(QWidget& window, const Document::State& state, const QString& prompt)
    : QFrame(&window), offers_(offers_of(*state.performance)), example_(new QLabel) {
    constexpr int columns = 6;
    constexpr int rows = 3;
    const QSize cell = action_picture_size + QSize(14, fontMetrics().height() + 12);
    ActionPictures& pictures = ActionPictures::of(window);
    model_ = new Model(this, pictures, state, cell);

    search_->setPlaceholderText(prompt);
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    add_shelves();
    list_->setModel(model_);
    lay_out_as_pictures(*list_, cell, columns, rows);
    example_->setTextFormat(Qt::PlainText);
    example_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    example_->setStyleSheet("color: #77797f");

    auto* column = new QVBoxLayout(this);
    for (QWidget* each : std::initializer_list<QWidget*>{search_, shelves_, list_, example_})
        column->addWidget(each);
    setFocusProxy(search_);

    connect(&pictures, &ActionPictures::drawn, list_->viewport(), qOverload<>(&QWidget::update));
    connect(search_, &QLineEdit::textEdited, this, [this] {
        shelves_->setCurrentIndex(0);
        show_matches();
    });
    connect(search_, &QLineEdit::returnPressed, this, [this] { choose(list_->currentIndex()); });
    connect(shelves_, &QTabBar::currentChanged, this, &ActionPalette::show_matches);
    connect(list_, &QListView::clicked, this, &ActionPalette::choose);
    connect(list_, &QListView::entered, list_, &QListView::setCurrentIndex);
    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& item) {
                if (item.isValid()) example_->setText(text_of(model_->offer_at(item).example));
            });
    show_matches();
}

void ActionPalette::add_shelves() {
    shelves_->setDrawBase(false);
    shelves_->setExpanding(false);
    shelves_->setFocusPolicy(Qt::NoFocus);
    shelves_->addTab(tr("All"));
    for (const auto& [shelf, title] : {std::pair(Shelf::own, tr("Yours")),
                                       {Shelf::alone, tr("Alone")},
                                       {Shelf::going, tr("Going")},
                                       {Shelf::partner, tr("With somebody")},
                                       {Shelf::prop, tr("With a prop")},
                                       {Shelf::mood, tr("Moods")},
                                       {Shelf::clip, tr("Clips")}}) {
        if (std::ranges::count(offers_, shelf, &Offer::shelf) > 0)
            shelves_->setTabData(shelves_->addTab(title), int(shelf));
    }
}

void ActionPalette::show_matches() {
    std::vector<Offer> shown = matching(offers_, search_->text().toStdString());
    if (const QVariant shelf = shelves_->tabData(shelves_->currentIndex()); shelf.isValid())
        std::erase_if(shown, [&](const Offer& offer) { return int(offer.shelf) != shelf.toInt(); });
    example_->setText(shown.empty() ? tr("Nothing here goes by that name.") : QString());
    model_->show(std::move(shown));
    if (!search_->text().isEmpty()) list_->setCurrentIndex(model_->index(0));
}

void ActionPalette::choose(const QModelIndex& item) {
    if (!item.isValid()) return;
    const std::string as = model_->offer_at(item).as;
    if (isWindow()) close();
    Q_EMIT chosen(as);
}

void ActionPalette::pop_up(const QPoint& on_screen) {
    constexpr int gap = 24;  // pixels, which keep the head in sight
    setWindowFlags(Qt::Popup);
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);  // or the click that closes it would draw
    setFrameShape(QFrame::StyledPanel);
    adjustSize();
    const QRect room = parentWidget()->screen()->availableGeometry();
    const bool fits_to_the_right = on_screen.x() + gap + width() <= room.right();
    move(std::max(room.left(), fits_to_the_right ? on_screen.x() + gap : on_screen.x() - gap - width()),
         std::max(room.top(), std::min(on_screen.y() - gap, room.bottom() - height())));
    show();
    search_->setFocus();
}

bool ActionPalette::eventFilter(QObject* /*watched*/, QEvent* event) {
    return pass_arrows_to(*list_, *event);
}

}  // namespace cueline::studio
