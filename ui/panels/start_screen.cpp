#include "ui/panels/start_screen.hpp"

#include "engine/edit/layout.hpp"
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

constexpr std::array example_groups{"FIRST MODELS", "HOSPITALS AND SERVICES", "PLANTS"};

const char* group_of(const Model& example) {
    const auto is_any = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::contains(names, example.name);
    };
    if (is_any({"Barbershop", "Office", "Single server", "Machine repair"}))
        return example_groups[0];
    return example_groups[is_any({"Call centre", "Clinic", "Emergency department", "Intensive care", "Waiting list"})
                              ? 1
                              : 2];
}

class ExampleTile : public QAbstractButton {
public:
    /// The model must outlive it.
    explicit ExampleTile(const Model& model) : model_(model) {
        const QString notes = qt(model.notes);
        setText(qt(model.name));
        setObjectName(text());
        setAccessibleName(text());
        setAccessibleDescription(notes.left(notes.indexOf(QRegularExpression(R"([.?]( |$))")) + 1));
        setToolTip(plain_tooltip(notes));
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setFixedHeight(78);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(color(underMouse() || hasFocus() ? Role::accent : Role::border));
        painter.setBrush(color(Role::surface));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9);
        const QRect picture(7, 7, 92, height() - 14);
        paint_diagram(painter, picture);
        const QRect room = rect().adjusted(picture.right() + 11, 7, -8, 0);
        painter.setFont(ui::font(TextStyle::strong));
        painter.setPen(color(Role::text));
        painter.drawText(room, 0, text());
        painter.setFont(ui::font(TextStyle::small));
        painter.setPen(color(Role::muted));
        painter.drawText(
            room.adjusted(0, 19, 0, 0), Qt::TextWordWrap,
            painter.fontMetrics().elidedText(accessibleDescription(), Qt::ElideRight, 3 * room.width() - 110));
    }

private:
    void paint_diagram(QPainter& painter, const QRectF& picture) const {
        painter.setPen(Qt::NoPen);
        painter.setBrush(color(Role::canvas));
        painter.drawRoundedRect(picture, 5, 5);
        std::vector<QRectF> cards;
        QRectF all;
        for (const Block& block : model_.blocks) {
            const Position at = model_.layout.at(block.name);
            const Size size = card_size(block.kind);
            all |= cards.emplace_back(at.x, at.y, size.width, size.height);
        }
        const double scale = std::min((picture.width() - 12) / all.width(), (picture.height() - 12) / all.height());
        const QTransform fit = QTransform()
                                   .translate(picture.center().x(), picture.center().y())
                                   .scale(scale, scale)
                                   .translate(-all.center().x(), -all.center().y());
        painter.setPen(QPen(color(Role::muted), 0.6));
        for (const auto& [from, to] : flows_of(model_))
            painter.drawLine(fit.map(cards[from].center()), fit.map(cards[to].center()));
        painter.setPen(Qt::NoPen);
        for (std::size_t n = 0; n < cards.size(); ++n) {
            painter.setBrush(kind_color(model_.blocks[n].kind));
            painter.drawRoundedRect(fit.mapRect(cards[n]), 1.5, 1.5);
        }
    }

    const Model& model_;
};

} // namespace

const std::vector<Model>& examples() {
    static const std::vector<Model> all = [] {
        std::vector<Model> models;
        for (const QFileInfo& entry : QDir(":/resources/examples").entryInfoList({"*.takt"})) {
            QFile file(entry.filePath());
            file.open(QFile::ReadOnly);
            place_unplaced(models.emplace_back(parse_model(file.readAll().toStdString())));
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
    (new QHBoxLayout(recent_))->setContentsMargins(0, 6, 0, 0);
    recent_->layout()->setSpacing(14);
    recent_->layout()->setAlignment(Qt::AlignLeft);
    column->addWidget(recent_);
    for (const char* group : example_groups) {
        column->addSpacing(8);
        column->addWidget(plain_label(group, "caption"));
        auto* tiles = new QGridLayout;
        for (const Model& model : examples()) {
            if (group_of(model) != group)
                continue;
            auto* tile = new ExampleTile(model);
            connect(tile, &QAbstractButton::clicked, this, [this, &model] { Q_EMIT example_chosen(model); });
            tiles->addWidget(tile, tiles->count() / 2, tiles->count() % 2);
        }
        column->addLayout(tiles);
    }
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
