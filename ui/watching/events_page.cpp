#include "ui/watching/events_page.hpp"

#include "ui/report/figures.hpp"
#include "ui/report/table_view.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"
#include "ui/watching/breakpoint_list.hpp"
#include "ui/watching/words.hpp"

#include <QButtonGroup>
#include <QHBoxLayout>
#include <QStackedWidget>
#include <QToolButton>

namespace takt::ui {

class EventTable : public QAbstractTableModel {
public:
    struct Line {
        Tick time = 0;
        int block = -1;
        Token token;
        QString what;
    };

    EventTable(const WatchedRun& run, QObject* parent) : QAbstractTableModel(parent), run_(run) {}

    /// The rows are rewritten in place, so that the view does not scroll.
    void show(std::vector<Line> lines) {
        const int before = rowCount({});
        const auto after = static_cast<int>(lines.size());
        if (after > before)
            beginInsertRows({}, before, after - 1);
        else if (after < before)
            beginRemoveRows({}, after, before - 1);
        lines_ = std::move(lines);
        if (after > before)
            endInsertRows();
        else if (after < before)
            endRemoveRows();
        if (after > 0)
            Q_EMIT dataChanged(index(0, 0), index(after - 1, headings.size() - 1));
    }
    const Line& line(int row) const { return lines_[row]; }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : std::ssize(lines_); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : headings.size(); }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings[section] : QVariant();
    }
    QVariant data(const QModelIndex& index, int role) const override {
        const Line& event = lines_[index.row()];
        if (role == Qt::UserRole && index.column() == 0)
            return static_cast<qlonglong>(event.time);
        // What has just happened stands out.
        if (role == Qt::ForegroundRole && event.time < run_.details().now)
            return color(Role::muted);
        if (role != Qt::DisplayRole || !run_.is_live())
            return {};
        switch (index.column()) {
        case 0: return clock_text(event.time, clock_of(run_.outline()));
        case 1: return block_name(event.block, run_.outline());
        case 2: return entity_name(event.token, run_.outline());
        default: return event.what;
        }
    }

private:
    static constexpr std::array headings{"Time", "Block", "Entity", "Event"};

    const WatchedRun& run_;
    std::vector<Line> lines_;
};

EventsPage::EventsPage(WatchedRun& run)
    : RunPage(run, Interest::Topic::events), log_(new EventTable(run, this)), pending_(new EventTable(run, this)) {
    auto* pages = new QStackedWidget;
    pages->addWidget(view_of(*log_, "Past events"));
    pages->addWidget(view_of(*pending_, "Pending events"));
    pages->addWidget(new BreakpointList(run));
    auto* names = new QButtonGroup(this);
    auto* parts = new QVBoxLayout;
    parts->setSpacing(2);
    for (const char* title : {"Past", "Pending", "Breakpoints"}) {
        QToolButton* name = segment_button(title);
        name->setChecked(parts->count() == 0);
        names->addButton(name, parts->count());
        parts->addWidget(name);
    }
    parts->addStretch();
    connect(names, &QButtonGroup::idClicked, pages, &QStackedWidget::setCurrentIndex);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 0, 0);
    row->setSpacing(12);
    row->addLayout(parts);
    row->addWidget(pages, 1);
}

QWidget* EventsPage::view_of(EventTable& table, const QString& name) {
    auto* view = new TableView;
    view->setObjectName(name);
    view->setAccessibleName(name);
    view->setModel(&table);
    for (const int column : {0, 1, 2})
        view->setColumnWidth(column, 140);
    const auto follow = [this, view, &table](const QModelIndex& index) {
        run_.follow(table.line(view->source_row(index)).token.id);
    };
    connect(view, &TableView::clicked, this, follow);
    connect(view, &TableView::activated, this, follow);
    return view;
}

void EventsPage::refresh(const Details* details) {
    std::vector<EventTable::Line> past;
    std::vector<EventTable::Line> coming;
    if (details) {
        for (const TraceEvent& event : details->log)
            past.push_back({event.time, event.block, token_in(event), event_text(event, run_.outline())});
        for (const PendingEvent& event : details->pending)
            coming.push_back({event.time, event.block, event.token, qt(event.what)});
    }
    std::ranges::reverse(past);
    log_->show(std::move(past));
    pending_->show(std::move(coming));
}

} // namespace takt::ui
