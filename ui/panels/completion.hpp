#pragma once

#include "engine/model/model.hpp"

#include <QString>

namespace takt::ui {

struct Completion {
    /// What is put in the field, such as `exponential(`.
    QString text;
    /// What the list shows, such as `exponential(mean)`.
    QString shown;
    QString help;
};

/// What an expression may read.
enum class Scope { model, report };

/// Where the word that ends at `cursor` begins, or -1 if none is being typed there.
int word_start(const QString& text, int cursor);

/// The first few names, draws and functions that begin as `typed` does.
std::vector<Completion> completions(const Model& model, Scope scope, const QString& typed);

} // namespace takt::ui
