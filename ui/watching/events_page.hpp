#pragma once

#include "ui/watching/run_page.hpp"

namespace takt::ui {

class EventTable;

/// The log of past events, the pending events and the breakpoints. A click on an event follows its entity.
class EventsPage : public RunPage {
public:
    explicit EventsPage(WatchedRun& run);

private:
    void refresh(const Details* details) override;
    QWidget* view_of(EventTable& table, const QString& name);

    EventTable* log_;
    EventTable* pending_;
};

} // namespace takt::ui
