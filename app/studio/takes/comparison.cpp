#include "app/studio/takes/comparison.h"

#include <QGridLayout>
#include <QScopedValueRollback>
#include <QToolButton>

#include "app/studio/long_work.h"
#include "app/studio/qt_types.h"
#include "director/load/scene_paths.h"
#include "scene/takes.h"

namespace cueline::studio {
namespace {

QHBoxLayout* lay_out_heading(QWidget& heading, QLabel* name) {
    name->setTextFormat(Qt::PlainText);
    name->setStyleSheet("font-weight: bold");
    heading.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(&heading);
    row->setContentsMargins(10, 2, 4, 2);
    row->addWidget(name, 1);
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return row;
}

}  // namespace

Comparison::Comparison(Document& document, const Playback& playback, Viewport* viewport)
    : document_(document), viewport_(*viewport), view_(new TakeView(*viewport, playback)) {
    lay_out_heading(*present_heading_, present_name_);
    QHBoxLayout* row = lay_out_heading(*other_heading_, other_name_);
    const auto add_button = [&](const QString& text, const QString& tip, auto act) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(tip);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, act);
    };
    add_button(tr("Switch to this"), tr("Work on this version. The other is kept as a take"),
               [this] { switch_to(Version(compared_)); });
    add_button(tr("Close"), tr("Show the present version alone"), [this] { stop(); });

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(0);
    grid->setHorizontalSpacing(4);
    grid->addWidget(present_heading_, 0, 0);
    grid->addWidget(other_heading_, 0, 1);
    grid->addWidget(viewport, 1, 0);
    grid->addWidget(view_, 1, 1);
    grid->setRowStretch(1, 1);
    for (QWidget* each : std::array<QWidget*, 3>{present_heading_, other_heading_, view_}) each->hide();

    connect(&document, &Document::changed, this, &Comparison::follow_document);
    connect(&document, &Document::replaced, this, [this] {
        as_opened_ = document_.state().scene;
        stop();
    });
}

double Comparison::duration() const {
    return std::max(document_.performance().take.duration(),
                    compared_ ? view_->state().performance->take.duration() : 0);
}

const scene::KeptScene* Comparison::take_of(const Version& version) const {
    const std::vector<scene::KeptScene>& takes = document_.scene().takes;
    const auto take = std::ranges::find(takes, version, &scene::KeptScene::scene);
    return take == takes.end() ? nullptr : &*take;
}

bool Comparison::exists(const Version& version) const {
    return version == as_opened_ || take_of(version) != nullptr;
}

void Comparison::compare_with(const Version& version) {
    auto scene = std::make_shared<scene::Scene>(*version);
    if (version != as_opened_) scene->folder = document_.scene().folder;
    Document::State state{scene};
    try {
        const auto perform = [&](const ReportProgress&) {
            state.performance = std::make_shared<const director::Performance>(
                director::perform(*scene, document_.assets(), stop_if_called_off));
        };
        if (!do_long_work(*window(), tr("Rehearsing…"), perform)) return;
    } catch (const std::runtime_error& error) {
        Q_EMIT document_.failed(tr("That version cannot be played: %1").arg(QString::fromUtf8(error.what())));
        return;
    }
    last_compared_ = compared_ = version;
    view_->show_state(std::move(state));
    follow_document();
    set_split(true);
    Q_EMIT changed();
}

void Comparison::stop() {
    if (!compared_) return;
    compared_.reset();
    set_split(false);
    view_->show_state({});
    Q_EMIT changed();
}

void Comparison::toggle() {
    if (compared_) return stop();
    if (const Version last = last_compared_.lock(); last && exists(last)) return compare_with(last);
    const scene::Scene& scene = document_.scene();
    const bool has_no_better = scene.takes.empty();
    const bool was_empty = as_opened_->actors.empty();
    const bool is_changed = present_version(scene) != present_version(*as_opened_);
    compare_with(has_no_better || (is_changed && !was_empty) ? as_opened_
                                                             : Version(scene.takes.front().scene));
}

void Comparison::switch_to(const Version& version) {
    std::string left;
    const auto change = [&](scene::Scene& scene, const grammar::ParseTree&) {
        std::string name = take_of(version) != nullptr ? take_of(version)->name : "";
        if (name.empty()) {
            scene::Scene opened = *version;
            director::rebase(opened, scene.folder);
            keep_take(scene, name = fresh_take_name(scene, tr("As opened").toStdString()), opened);
        }
        left = switch_take(scene, name);
    };
    const bool was_compared = version == compared_;
    viewport_.cancel_tool();
    {
        const QScopedValueRollback switching(is_switching_, was_compared);
        if (!document_.edit(tr("Switch takes"), change)) return;
    }
    const scene::KeptScene* kept = take_called(document_.scene(), left);
    if (was_compared && kept != nullptr) compare_with(Version(kept->scene));
    if (was_compared && compared_ == version) stop();
    if (kept != nullptr)
        Q_EMIT document_.noted(tr("What you were working on is kept as “%1”.").arg(text_of(left)));
}

void Comparison::follow_document() {
    if (!compared_ || is_switching_) return;
    if (!exists(compared_)) return stop();
    const std::optional<std::string>& name = document_.scene().take;
    present_name_->setText(name ? tr("Now: %1").arg(text_of(*name)) : tr("Now"));
    other_name_->setText(compared_ == as_opened_ ? tr("As it was opened")
                                                 : text_of(take_of(compared_)->name));
}

void Comparison::set_split(bool is_split) {
    if (view_->isHidden() != is_split) return;
    const double aspect_before = double(viewport_.width()) / viewport_.height();
    for (QWidget* each : std::array<QWidget*, 3>{present_heading_, other_heading_, view_})
        each->setVisible(is_split);
    auto& grid = static_cast<QGridLayout&>(*layout());
    for (int column = 0; column < 2; ++column) grid.setColumnStretch(column, is_split ? 1 : 0);
    grid.activate();
    viewport_.keep_width_in_sight(aspect_before);
}

}  // namespace cueline::studio
