#include "app/studio/files/video_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

#include "app/studio/files/scene_files.h"
#include "app/studio/qt_types.h"

namespace cueline::studio {
namespace {

constexpr auto style_key = "render/style";

/// As the renderer takes it, or empty if it is no size.
QString size_in(const QString& text) {
    static const QRegularExpression form(R"(^\s*(\d{2,4})\s*[x×X*]\s*(\d{2,4})\s*$)");
    const QRegularExpressionMatch match = form.match(text);
    const int width = match.captured(1).toInt();
    const int height = match.captured(2).toInt();
    return std::min(width, height) >= 16 && std::max(width, height) <= 8192
               ? QString("%1x%2").arg(width).arg(height)
               : QString();
}

class VideoDialog : public QDialog {
public:
    VideoDialog(QWidget& window, const Document& document, const std::optional<Playback::Range>& loop)
        : QDialog(&window), document_(document) {
        setWindowTitle(tr("Export a video"));
        offer_sizes();
        rate_->setEditable(true);
        rate_->addItems({"12", "15", "23.976", "24", "25", "30", "50", "60"});
        rate_->setCurrentText(settings_.value("render/rate", "30").toString());
        quality_->addItem(tr("Final"), "final");
        quality_->addItem(tr("Draft, which is quicker"), "draft");
        quality_->setCurrentIndex(std::max(0, quality_->findData(settings_.value("render/quality"))));
        captions_->setChecked(settings_.value("render/captions", true).toBool());
        effects_->setChecked(document.scene().sound_effects);
        for (QDoubleSpinBox* each : {from_, to_}) {
            each->setRange(0, document.performance().take.duration());
            each->setSuffix(tr(" s"));
        }
        from_->setValue(loop ? loop->from : 0);
        to_->setValue(loop ? std::min(loop->to, to_->maximum()) : to_->maximum());
        lay_out();
        connect(more_, &QPushButton::clicked, this, [this] { choose_later_scenes(); });
        for (QComboBox* each : {size_, rate_})
            connect(each, &QComboBox::currentTextChanged, this, [this] { check(); });
        for (QDoubleSpinBox* each : {from_, to_})
            connect(each, &QDoubleSpinBox::valueChanged, this, [this] { check(); });
        connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        check();
    }

    RenderChoices remembered_choices() {
        settings_.setValue("render/size", size_->currentText());
        settings_.setValue("render/rate", rate_->currentText());
        settings_.setValue("render/quality", quality_->currentData());
        settings_.setValue("render/captions", captions_->isChecked());
        QStringList options{"--fps", QString::number(rate()), "--quality",
                            quality_->currentData().toString()};
        if (!is_usual_size()) options << "--size" << size_in(size_->currentText());
        if (from_->isEnabled())
            options << "--from"
                    << QString::number(std::min(from_->value(), document_.performance().take.duration()), 'g',
                                       17);
        if (to_->isEnabled() && to_->value() < to_->maximum())
            options << "--to" << QString::number(to_->value(), 'f', 2);
        if (!captions_->isChecked()) options << "--no-captions";
        if (!effects_->isChecked()) options << "--no-effects";
        return {later_scenes_, options, effects_->isChecked()};
    }

private:
    /// In the shape of the first shot.
    void offer_sizes() {
        const director::Film& film = document_.performance().film;
        const double aspect =
            film.cuts.empty()
                ? director::usual_aspect
                : film.cameras[film.cuts[0].camera].entry.aspect.value_or(director::usual_aspect);
        const auto even = [](double pixels) { return 2 * qRound(pixels / 2); };
        size_->setEditable(true);
        size_->addItem(tr("Usual"));
        size_->setToolTip(
            tr("Pixels, such as 1920 × 1080. The usual size is 1280 across, or 640 for a GIF."));
        for (const double longest : {640, 1280, 1920, 3840})
            size_->addItem(QString("%1 × %2")
                               .arg(even(longest * std::min(aspect, 1.0)))
                               .arg(even(longest / std::max(aspect, 1.0))));
        size_->setCurrentText(settings_.value("render/size", size_->itemText(0)).toString());
    }

    void lay_out() {
        auto* form = new QFormLayout(this);
        form->addRow(tr("&Size"), size_);
        form->addRow(tr("F&rames a second"), rate_);
        form->addRow(tr("&From"), from_);
        form->addRow(tr("&To"), to_);
        form->addRow(tr("&Quality"), quality_);
        form->addRow(tr("St&yle"), new_style_chooser());
        form->addRow("", captions_);
        form->addRow("", effects_);
        form->addRow(tr("Followed &by"), more_);
        form->addRow(fault_);
        form->addRow(buttons_);
        more_->setAutoDefault(false);
        more_->setToolTip(tr("Other scenes join the same film, in the order of their names."));
    }

    void choose_later_scenes() {
        later_scenes_ = QFileDialog::getOpenFileNames(this, tr("Scenes that follow"),
                                                      likely_folder(document_), tr("Scenes (*.cueline)"));
        later_scenes_.sort();
        check();
    }

    bool is_usual_size() const { return size_->currentText() == size_->itemText(0); }
    double rate() const { return rate_->currentText().replace(',', '.').toDouble(); }

    void check() {
        for (QDoubleSpinBox* each : {from_, to_}) each->setEnabled(later_scenes_.empty());
        more_->setText(later_scenes_.empty()       ? tr("No other scene…")
                       : later_scenes_.size() == 1 ? tr("1 scene…")
                                                   : tr("%1 scenes…").arg(later_scenes_.size()));
        const bool is_a_size = is_usual_size() || !size_in(size_->currentText()).isEmpty();
        const bool is_a_rate = rate() >= 0.1 && rate() <= 1000;
        fault_->setText(!is_a_size   ? tr("Each side is from 16 to 8192 pixels.")
                        : !is_a_rate ? tr("The rate is from 0.1 to 1000.")
                        : from_->isEnabled() && from_->value() > to_->value()
                            ? tr("It ends before it starts.")
                            : QString());
        buttons_->button(QDialogButtonBox::Ok)->setEnabled(fault_->text().isEmpty());
    }

    const Document& document_;
    QSettings settings_;
    QStringList later_scenes_;
    QComboBox* size_ = new QComboBox;
    QComboBox* rate_ = new QComboBox;
    QDoubleSpinBox* from_ = new QDoubleSpinBox;
    QDoubleSpinBox* to_ = new QDoubleSpinBox;
    QComboBox* quality_ = new QComboBox;
    QCheckBox* captions_ = new QCheckBox(tr("Ca&ptions"));
    QCheckBox* effects_ = new QCheckBox(tr("Footsteps, doors and &impacts"));
    QPushButton* more_ = new QPushButton;
    QLabel* fault_ = new QLabel;
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

}  // namespace

std::optional<RenderChoices> ask_how_to_render(QWidget& window, const Document& document,
                                               const std::optional<Playback::Range>& loop) {
    VideoDialog dialog(window, document, loop);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return dialog.remembered_choices();
}

QComboBox* new_style_chooser() {
    auto* chooser = new QComboBox;
    chooser->addItem(QObject::tr("Colour"), "colour");
    chooser->addItem(QObject::tr("Pencil"), "pencil");
    chooser->setCurrentIndex(chooser->findData(chosen_style()));
    QObject::connect(chooser, &QComboBox::activated,
                     [chooser] { QSettings().setValue(style_key, chooser->currentData()); });
    return chooser;
}

QString chosen_style() {
    return QSettings().value(style_key) == "pencil" ? "pencil" : "colour";
}

}  // namespace cueline::studio
