#include "ui/watching/run_page.hpp"

#include "ui/style/theme.hpp"

namespace takt::ui {

RunPage::RunPage(WatchedRun& run, Interest::Topic topic) : run_(run), topic_(topic) {
    connect(&run, &WatchedRun::details_changed, this, &RunPage::refresh_if_shown);
    connect(&Theme::instance(), &Theme::changed, this, &RunPage::refresh_if_shown);
}

void RunPage::refresh_if_shown() {
    if (!run_.is_live())
        refresh(nullptr);
    else if (isVisible() && run_.details().interest.topic == topic_)
        refresh(&run_.details());
}

void RunPage::showEvent(QShowEvent* /*event*/) {
    run_.set_topic(topic_);
    refresh_if_shown();
}

} // namespace takt::ui
