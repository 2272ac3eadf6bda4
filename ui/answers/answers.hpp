#pragma once

#include "engine/study/replications.hpp"
#include "engine/study/theory.hpp"
#include "ui/canvas/overlay.hpp"

#include <chrono>

namespace takt::ui {

/// What is known of one version of the model. All that takes time for a large model is done before the window gets it.
struct Answers {
    /// A row of the summary with its exact value, or else an offered load. Each is an index, or -1.
    struct Line {
        int row = -1;
        int exact = -1;
        int load = -1;
    };

    bool is_growing(const std::string& block) const { return std::ranges::count(growing, block) > 0; }
    /// What must be said beside a row's figure; mostly nothing.
    QString remark(std::size_t row) const;

    Summary summary;
    Theory theory;
    std::vector<std::string> growing;
    std::vector<std::string> bottlenecks;
    /// What limits the model, and where the time goes.
    QString findings;
    /// The most telling first.
    std::vector<Line> lines;
    std::vector<Row> usual_headlines;
    Annotations annotations;
    std::chrono::duration<double> took{};
};

/// Runs the model's own replications, and passes on the answers as they sharpen.
void work_out_answers(Crew& crew, const SharedPlan& plan,
                      const std::function<void(std::shared_ptr<const Answers>)>& take);

} // namespace takt::ui
