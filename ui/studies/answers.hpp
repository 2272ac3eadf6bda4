#pragma once

#include "engine/study/replications.hpp"
#include "engine/study/theory.hpp"
#include "ui/canvas/overlay.hpp"

namespace takt::ui {

/// What is known of one version of the model. All that takes time for a large model is done before the window gets it.
struct Answers {
    /// A row of the summary with its exact value, or else an offered load. Each is an index, or -1.
    struct Line {
        int row = -1;
        int exact = -1;
        int load = -1;
    };

    Summary summary;
    Theory theory;
    std::vector<std::string> growing;
    std::string bottleneck;
    /// The most telling first.
    std::vector<Line> lines;
    Annotations annotations;
};

/// Runs replications and passes on the answers as they sharpen. It stops early once `patience` has passed.
void work_out_answers(Crew& crew, const SharedPlan& plan, Request request, std::chrono::seconds patience,
                      const std::function<void(std::shared_ptr<const Answers>)>& take);

} // namespace takt::ui
