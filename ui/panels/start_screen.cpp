#include "ui/panels/start_screen.hpp"

#include "engine/io/model_file.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QDir>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>
#include <QVBoxLayout>

namespace takt::ui {
namespace {

class ExampleTile : public QAbstractButton {
public:
    explicit ExampleTile(const Model& model) {
        const QString notes = qt(model.notes);
        setText(qt(model.name));
        setObjectName(text());
        setAccessibleName(text());
        setAccessibleDescription(notes.left(notes.indexOf(QRegularExpression(R"([.?]( |$))")) + 1));
        setToolTip(plain_tooltip(notes));
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setFixedHeight(70);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(color(underMouse() || hasFocus() ? Role::accent : Role::border));
        painter.setBrush(color(Role::surface));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9);
        const QRect room = rect().adjusted(13, 9, -13, 0);
        painter.setFont(ui::font(TextStyle::strong));
        painter.setPen(color(Role::text));
        painter.drawText(room, 0, text());
        painter.setFont(ui::font(TextStyle::small));
        painter.setPen(color(Role::muted));
        painter.drawText(
            room.adjusted(0, 20, 0, 0), Qt::TextWordWrap,
            painter.fontMetrics().elidedText(accessibleDescription(), Qt::ElideRight, 2 * room.width() - 70));
    }
};

} // namespace

const std::vector<Model>& examples() {
    static const std::vector<Model> all = [] {
        std::vector<Model> models;
        for (const QFileInfo& entry : QDir(":/resources/examples").entryInfoList({"*.takt"})) {
            QFile file(entry.filePath());
            file.open(QFile::ReadOnly);
            models.push_back(parse_model(file.readAll().toStdString()));
        }
        std::ranges::stable_sort(models, {}, [](const Model& model) { return model.blocks.size(); });
        return models;
    }();
    return all;
}

StartScreen::StartScreen(QWidget* canvas) : recent_(new QWidget) {
    setObjectName("start");
    setAccessibleName("Start");
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    auto* cover = new QVBoxLayout(canvas);
    cover->setContentsMargins({});
    cover->addWidget(this);

    auto* page = new QWidget;
    page->setMaximumWidth(760);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(28, 14, 28, 14);
    column->setSpacing(8);
    column->addStretch(2);
    column->addWidget(plain_label("Drag a block here to start", "headline"));
    QLabel* hint = plain_label("Or press Tab and type. A first model is a Generator, a Queue, a Facility and a Sink: "
                               "link each to the next by dragging from the dot on its right.",
                               "muted");
    hint->setWordWrap(true);
    column->addWidget(hint);
    column->addSpacing(8);
    column->addWidget(plain_label("EXAMPLES", "caption"));
    auto* tiles = new QGridLayout;
    for (const Model& model : examples()) {
        auto* tile = new ExampleTile(model);
        connect(tile, &QAbstractButton::clicked, this, [this, &model] { Q_EMIT example_chosen(model); });
        tiles->addWidget(tile, tiles->count() / 2, tiles->count() % 2);
    }
    column->addLayout(tiles);
    (new QHBoxLayout(recent_))->setContentsMargins(0, 6, 0, 0);
    recent_->layout()->setSpacing(14);
    recent_->layout()->setAlignment(Qt::AlignLeft);
    column->addWidget(recent_);
    column->addStretch(3);
    setWidget(page);
    setAlignment(Qt::AlignHCenter);
    page->setAutoFillBackground(false);
    viewport()->setAutoFillBackground(false);
}

void StartScreen::set_recent_files(const QStringList& paths) {
    for (QWidget* old : recent_->findChildren<QWidget*>()) {
        old->hide();
        old->deleteLater();
    }
    recent_->setVisible(!paths.isEmpty());
    recent_->layout()->addWidget(plain_label("RECENT", "caption"));
    for (const QString& path : paths.mid(0, 4)) {
        auto* button = new QPushButton(
            fontMetrics().elidedText(QFileInfo(path).completeBaseName(), Qt::ElideMiddle, 160).replace('&', "&&"));
        button->setProperty("look", "link");
        button->setToolTip(plain_tooltip(path));
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QPushButton::clicked, this, [this, path] { Q_EMIT file_chosen(path); });
        recent_->layout()->addWidget(button);
    }
}

} // namespace takt::ui
