#include "ui/watching/entity_card.hpp"

#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"
#include "ui/watching/words.hpp"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QScrollBar>
#include <QTextBrowser>
#include <QToolButton>

namespace takt::ui {

namespace {

constexpr int entity_card_width = 290;

QString fact_row(const QString& name, const QString& value) {
    return QString("<tr><td style='color:%1; padding-right:10px; white-space:pre'>%2</td><td>%3</td></tr>")
        .arg(color(Role::muted).name(), name.toHtmlEscaped(), value.toHtmlEscaped());
}

QString status_text(const Details& details) {
    if (details.entity)
        return qt(details.entity->status);
    if (details.history.empty())
        return "It is not in the model at this time.";
    return details.history.back().kind == TraceEvent::Kind::merged ? "It has been merged into another."
                                                                   : "It has left the model.";
}

QString story_of(const Details& details, const Outline& outline) {
    constexpr std::size_t most_events = 60;
    const WallClock clock = clock_of(outline);
    QString html = "<p>" + status_text(details).toHtmlEscaped() + "</p>";
    if (details.entity) {
        html += "<table>" + fact_row("Block", block_name(details.entity->block, outline)) +
                fact_row("In the model for", duration_text(details.now - details.entity->born, clock.unit));
        for (const auto& [name, value] : details.entity->facts)
            html += fact_row(qt(name), qt(value));
        html += "</table>";
    }
    html += "<p style='margin-bottom:2px'><b>History</b>, latest first</p><table>";
    for (std::size_t n = 0; n < std::min(most_events, details.history.size()); ++n) {
        const TraceEvent& event = details.history[details.history.size() - 1 - n];
        if (event.kind == TraceEvent::Kind::freed)
            continue;
        const QString block = block_name(event.block, outline);
        html += fact_row(clock_text(event.time, clock), event.kind == TraceEvent::Kind::entered ? "enters " + block
                                                        : event.kind == TraceEvent::Kind::created
                                                            ? "is created in " + block
                                                            : event_text(event, outline));
    }
    if (details.history.empty() || details.history.size() > most_events ||
        details.history.front().kind != TraceEvent::Kind::created)
        html += fact_row("…", "Rewind to see earlier events.");
    return html + "</table>";
}

} // namespace

EntityCard::EntityCard(WatchedRun& run, QWidget& canvas, const std::function<void(const std::string&)>& reveal)
    : QFrame(&canvas), run_(run), name_(plain_label({}, "strong")), story_(new QTextBrowser) {
    setObjectName("entity_card");
    set_look(*this, "popup");
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    auto* close = new QToolButton;
    close->setText("✕");
    close->setAccessibleName("Stop following this entity");
    set_look(*close, "flat");
    name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    story_->setAccessibleName("The followed entity");
    story_->setFont(ui::font(TextStyle::small));
    story_->document()->setDocumentMargin(0);

    auto* heading = new QHBoxLayout;
    heading->addWidget(name_, 1);
    auto* show = new QToolButton;
    show->setText("Show");
    show->setObjectName("show_entity");
    show->setToolTip("Go to the block that it is in");
    set_look(*show, "link");
    connect(show, &QToolButton::clicked, this, [this, reveal] {
        if (const auto& entity = run_.details().entity; entity && entity->block >= 0)
            reveal(run_.outline().model.blocks[entity->block].name);
    });
    heading->addWidget(show);
    heading->addWidget(close);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 8, 10);
    column->setSpacing(2);
    column->addLayout(heading);
    column->addWidget(story_);

    connect(close, &QToolButton::clicked, this, [this] { run_.follow(0); });
    connect(&run, &WatchedRun::details_changed, this, &EntityCard::refresh);
    connect(&Theme::instance(), &Theme::changed, this, &EntityCard::refresh);
    canvas.installEventFilter(this);
    hide();
}

void EntityCard::refresh() {
    const Details& details = run_.details();
    setVisible(details.interest.entity != 0);
    if (details.interest.entity == 0)
        return;
    Token token{details.interest.entity};
    if (details.entity)
        token = details.entity->token;
    else if (!details.history.empty())
        token = token_in(details.history.back());
    name_->setText(entity_name(token, run_.outline()));
    if (const QString html = story_of(details, run_.outline()); html != html_) {
        const int scrolled = story_->verticalScrollBar()->value();
        story_->setHtml(html_ = html);
        story_->verticalScrollBar()->setValue(scrolled);
    }
    place();
}

void EntityCard::place() {
    story_->document()->setTextWidth(entity_card_width - 32);
    const int wanted = static_cast<int>(story_->document()->size().height()) + 52;
    setGeometry(parentWidget()->width() - entity_card_width - 10, 10, entity_card_width,
                std::min({wanted, 340, parentWidget()->height() - 20}));
}

bool EntityCard::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    else if (event->type() == QEvent::KeyPress && isVisible())
        keyPressEvent(static_cast<QKeyEvent*>(event));
    return false;
}

void EntityCard::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        run_.follow(0);
}

} // namespace takt::ui
