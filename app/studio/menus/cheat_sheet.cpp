#include "app/studio/menus/cheat_sheet.h"

#include <QDialog>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QShortcut>
#include <QTabWidget>

#include "app/studio/menus/action_palette.h"
#include "app/studio/menus/sign_menus.h"
#include "app/studio/menus/small_pictures.h"
#include "app/studio/qt_types.h"
#include "grammar/sketch_grammar.h"

namespace cueline::studio {
namespace {

constexpr int cards_in_a_row = 6;

QLabel* plain_label(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    return label;
}

/// A picture over a name, and something under that.
QWidget* card_of(const QImage& picture, const QString& name, QWidget* under) {
    auto* card = new QWidget;
    card->setFixedWidth(stroke_picture_size.width());
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins({});
    column->setSpacing(2);
    auto* shown = new QLabel;
    shown->setPixmap(QPixmap::fromImage(picture));
    QLabel* title = plain_label(name);
    title->setStyleSheet("font-weight: bold");
    for (QWidget* each : std::initializer_list<QWidget*>{shown, title, under}) column->addWidget(each);
    column->addStretch();
    return card;
}

QWidget* grid_of(const std::vector<QWidget*>& cards) {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setSpacing(14);
    grid->setAlignment(Qt::AlignTop | Qt::AlignLeft);
    for (int i = 0; i < std::ssize(cards); ++i)
        grid->addWidget(cards[i], i / cards_in_a_row, i % cards_in_a_row);
    auto* scrolled = new QScrollArea;
    scrolled->setFrameShape(QFrame::NoFrame);
    scrolled->setWidgetResizable(true);
    scrolled->setWidget(page);
    return scrolled;
}

class CheatSheet : public QDialog {
public:
    CheatSheet(QWidget& window, Document& document) : QDialog(&window), document_(document) {
        setObjectName("cheat sheet");
        setWindowTitle(tr("What to draw"));
        new QShortcut(Qt::Key_F1, this, [this] { hide(); });
        (new QVBoxLayout(this))->addWidget(pages_);
        resize(QSize(cards_in_a_row * (stroke_picture_size.width() + 14) + 80, 720)
                   .boundedTo(window.screen()->availableSize()));
        // Later, since it may be one of its own buttons that has changed the scene.
        connect(
            &document, &Document::changed, this, [this] { isVisible() ? keep_up() : void(); },
            Qt::QueuedConnection);
    }

    void show_page(SheetPage page) {
        keep_up();
        pages_->setCurrentIndex(int(page));
        show();
        raise();
    }

private:
    void keep_up() {
        const scene::Scene& now = document_.scene();
        std::vector<std::string> offered;
        for (const Offer& offer : offers_of(document_.performance())) offered.push_back(offer.as);
        Sources sources{now.signs, now.rules, now.actions, now.folder, std::move(offered)};
        if (isVisible() && sources == sources_) return;
        sources_ = std::move(sources);

        const int current = pages_->currentIndex();
        while (pages_->count() > 0) delete pages_->widget(0);
        add_page(tr("Strokes"), strokes(),
                 tr("Draw on a ghost to go on from there. Click a stroke's label for its other readings."));
        add_page(
            tr("Signs"), signs(),
            tr("Draw one in the air over a head, in one stroke. To teach your own, draw it there and click "
               "its label."));
        add_page(tr("Palette"), new ActionPalette(*parentWidget(), document_.state(), tr("Search")),
                 tr("Click in the air over a head, and choose any of these."));
        pages_->setCurrentIndex(current);
    }

    void add_page(const QString& title, QWidget* content, const QString& advice) {
        auto* page = new QWidget;
        auto* column = new QVBoxLayout(page);
        column->addWidget(plain_label(advice));
        column->addWidget(content, 1);
        pages_->addTab(page, title);
    }

    QWidget* strokes() const {
        const scene::ActionLibrary& actions = *document_.performance().stage.actions;
        std::vector<QWidget*> cards;
        try {
            for (const GuideEntry& entry :
                 stroke_guide(*grammar::sketch_grammar(document_.scene(), actions), actions))
                cards.push_back(card_of(picture_of(entry, devicePixelRatioF()), spoken(entry.name),
                                        plain_label(text_of(entry.shown.words))));
        } catch (const scene::FileError& error) {  // the rule file has changed since the scene was performed
            return plain_label(QString::fromUtf8(error.what()));
        }
        return grid_of(cards);
    }

    QWidget* signs() const {
        std::vector<QWidget*> cards;
        for (const scene::Sign& sign : document_.scene().signs) {
            auto* forget = new QPushButton(tr("Forget"));
            forget->setAutoDefault(false);
            connect(forget, &QPushButton::clicked, this,
                    [this, id = sign.id] { forget_taught_sign(document_, id); });
            cards.push_back(
                card_of(picture_of(sign.examples, devicePixelRatioF()), meaning_of(sign.as), forget));
        }
        const scene::ActionLibrary& actions = *document_.performance().stage.actions;
        for (const scene::ActionId id : actions.ids()) {
            const scene::Action& action = actions[id];
            if (action.sign.empty()) continue;
            cards.push_back(card_of(picture_of(std::span(action.sign).first(1), devicePixelRatioF()),
                                    spoken(action.name), plain_label(text_of(action.example))));
        }
        return grid_of(cards);
    }

    /// All that the pages are made from.
    using Sources = std::tuple<std::vector<scene::Sign>, std::optional<std::string>, std::vector<std::string>,
                               std::filesystem::path, std::vector<std::string>>;

    Document& document_;
    Sources sources_;
    QTabWidget* pages_ = new QTabWidget;
};

}  // namespace

void show_cheat_sheet(QWidget& window, Document& document, SheetPage page) {
    auto* sheet = static_cast<CheatSheet*>(window.findChild<QDialog*>("cheat sheet"));
    (sheet != nullptr ? sheet : new CheatSheet(window, document))->show_page(page);
}

}  // namespace cueline::studio
