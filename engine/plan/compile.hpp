#pragma once

#include "engine/kernel/time.hpp"
#include "engine/model/model.hpp"
#include "engine/model/problem.hpp"
#include "engine/model/statistics.hpp"

#include <chrono>
#include <memory>
#include <set>

namespace takt {

// The engine's inner parts have a namespace of their own, so that their short names cannot clash when linking.
inline namespace core {
/// A checked model with its names resolved and its data loaded. It never changes, so threads share it.
struct Plan;
} // namespace core
using SharedPlan = std::shared_ptr<const Plan>;

struct Compiled {
    /// Null if any problem is an error.
    SharedPlan plan;
    std::vector<Problem> problems;
};

Compiled compile(const Model& model);

/// Throws an InputError that lists the model's errors.
SharedPlan compile_or_throw(const Model& model);

struct Arrivals;
class Ways;

/// How the blocks of a flat model came from components.
struct Nesting {
    /// One thing in all copies, such as `Cells/Lathe`, and what it is called in each.
    struct Family {
        std::string name;
        std::vector<std::string> members;
    };

    struct Contents {
        std::vector<int> blocks;
        int copies = 0;
    };

    /// Of what belongs to copies, the names under which it is not reported with all the others: `Cells 3/Lathe`, and
    /// `Lines 2/Cells/Lathe` too.
    std::set<std::string_view> names_apart() const;

    /// The wider come later.
    std::vector<Family> families;
    /// By the flat name of an instance, or of a family of them.
    std::map<std::string, Contents, std::less<>> instances;
};

/// What the users of a plan need to know of it. Blocks and resources are numbered as in `model`.
struct Outline {
    /// As its author wrote it, which is what a study must vary.
    const Model& written() const { return with_components ? *with_components : model; }

    /// It is flat: its components have been expanded.
    Model model;
    /// Null if it was written flat.
    std::shared_ptr<const Model> with_components;
    Nesting nesting;
    /// Type 0 is the nameless one. The model's `types` follow, then those that are only named.
    std::vector<std::string> type_names;
    std::vector<std::string> attribute_names;
    std::vector<Row> rows;
    /// Whether anything is left to chance. Otherwise all replications are alike.
    bool draws = false;
    /// For each generator, the file that it replays, or null.
    std::vector<std::shared_ptr<const Arrivals>> files;
    /// The date of time zero: `run.start`, or else that of the earliest arrival in the files.
    std::optional<std::chrono::sys_days> start;
    /// Never null. It has no places if the model has no floor.
    std::shared_ptr<const Ways> ways;
    /// `never` if the model has no `end`.
    Tick end = never;
    Tick warmup = 0;
    /// 0 if not set.
    Tick sample_every = 0;
    Tick report_every = 0;
};

const Outline& outline(const Plan& plan);

} // namespace takt
