#pragma once

#include "engine/model/model.hpp"

#include <memory>

namespace takt {

inline namespace core {
struct Formula;
}

inline constexpr std::size_t usual_preview_draws = 2000;

/// What can be said of an expression without running the model.
struct Preview {
    enum class Form {
        invalid,  ///< see `error`
        constant, ///< the same value every time, which is `mean`
        random,   ///< independent draws that read nothing but parameters
        varying,  ///< it reads the entity or the state of the run, or is a sequence
    };

    Form form = Form::invalid;
    std::string error;
    /// If the whole is one distribution with constant arguments, its name, such as `exponential`; `a ± b` is `uniform`.
    std::string family;
    /// Whether `mean` and `variance` come from a formula. If not, they come from `draws`.
    bool exact = false;
    double mean = 0;
    double variance = 0;
    /// Of a random expression; the same on every call.
    std::vector<double> draws;
};

/// It uses only the model's unit, names and parameters, so the rest of the model need not be valid.
Preview preview(const Model& model, std::string_view expression, bool is_duration,
                std::size_t draws = usual_preview_draws);

/// Of one that has been compiled.
Preview preview(const Formula& formula);

/// The same for many expressions, with the model's names gathered only once. The model must outlive it.
class Previewer {
public:
    explicit Previewer(const Model& model);
    ~Previewer();

    Preview operator()(std::string_view expression, bool is_duration, std::size_t draws = usual_preview_draws);

private:
    struct Known;

    const Model& model_;
    /// Null until an expression names anything.
    std::unique_ptr<Known> known_;
};

} // namespace takt
