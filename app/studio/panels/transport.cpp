#include "app/studio/panels/transport.h"

#include <QComboBox>
#include <QLabel>

namespace cueline::studio {

Transport::Transport(Playback& playback, const QList<QAction*>& actions, CommandBox* box) {
    setIconSize({18, 18});
    addActions(actions);

    auto* speed = new QComboBox;
    speed->setFocusPolicy(Qt::NoFocus);
    speed->setToolTip(tr("How fast it plays here; renders are not changed ([ and ])"));
    for (const double each : Playback::speeds) speed->addItem(QString("%1×").arg(each), each);
    connect(speed, &QComboBox::activated, &playback,
            [speed, &playback] { playback.set_speed(speed->currentData().toDouble()); });
    addWidget(speed);

    auto* clock = new QLabel;
    clock->setAlignment(Qt::AlignCenter);
    clock->setFixedWidth(fontMetrics().horizontalAdvance("  000.00 / 000.00 s  "));
    addWidget(clock);
    connect(&playback, &Playback::moved, this, [=, &playback] {
        clock->setText(tr("%1 / %2 s").arg(playback.time(), 0, 'f', 2).arg(playback.duration(), 0, 'f', 2));
        speed->setCurrentIndex(speed->findData(playback.speed()));
    });
    addWidget(box);
}

}  // namespace cueline::studio
