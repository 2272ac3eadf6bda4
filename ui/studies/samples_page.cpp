#include "ui/studies/samples_page.hpp"

#include "engine/io/run_files.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>

namespace takt::ui {

SamplesPage::SamplesPage(MainWindow& window)
    : StudyPage(window, "samples.csv"), table_(new ResultTable("Number waiting")) {
    table_->setObjectName("samples");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(
        row_of({plain_label("Count those waiting every", "muted"),
                run_field("sample_interval", "Time between samples", &RunSettings::sample_every), nullptr}));
    layout->addWidget(table_, 1);
    layout->addWidget(remark());
    fade_with_results(table_);
}

void SamplesPage::follow_model() {
    if (model().run.sample_every.empty()) {
        forget();
        return say("Type an interval to list the queues' lengths at regular times.");
    }
    start([this](const SharedPlan& plan) -> Job::Work {
        return [this, plan](Crew& crew, const Job::Deliver& deliver) {
            Sheet samples{sampled_blocks(outline(*plan).model)};
            samples.header.insert(samples.header.begin(), "time");
            const auto note = [&](Tick time, const std::vector<QueueLength>& lengths) {
                constexpr std::size_t most_cells = 200'000;
                if (samples.rows.size() * samples.header.size() > most_cells)
                    throw InputError(
                        "These are too many samples to list. Choose a longer interval, or use Export CSV.");
                Cells& row = samples.rows.emplace_back(Cells{to_units(time)});
                for (const QueueLength& length : lengths)
                    row.emplace_back(static_cast<double>(length.now));
            };
            if (replicate(crew, {{"", plan}}, {.on_sample = note}).front().replications > 0) {
                deliver([this, samples = std::move(samples)] {
                    samples_ = samples;
                    draw();
                });
            }
        };
    });
}

void SamplesPage::draw() {
    QStringList header;
    std::ranges::transform(samples_.header, std::back_inserter(header), qt);
    header.front() = "Time";
    const WallClock clock = clock_of(model(), document().compiled().plan);
    std::vector<ResultTable::Line> lines(samples_.rows.size());
    for (std::size_t n = 0; n < lines.size(); ++n) {
        for (const Cell& cell : samples_.rows[n]) {
            const double value = std::get<double>(cell);
            lines[n].emplace_back(lines[n].empty() ? clock_text(to_ticks(value), clock) : qt(csv_number(value)), value);
        }
    }
    show_results("The first replication, which Play shows too.");
    table_->set(header, std::move(lines));
}

} // namespace takt::ui
