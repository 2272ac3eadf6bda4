#include "engine/import/paths.hpp"

#include "engine/edit/names.hpp"

#include <functional>
#include <ranges>

namespace takt {
namespace {

namespace fs = std::filesystem;
using PathChange = std::function<std::string(const std::string&)>;

/// From right to left, so that a replacement leaves the places of those before it as they are.
void change_samples(std::string& source, const Syntax& syntax, const PathChange& change) {
    for (const Syntax& argument : syntax.arguments | std::views::reverse)
        change_samples(source, argument, change);
    if (syntax.form != Syntax::Form::call || syntax.word != "sample" || syntax.arguments.empty())
        return;
    if (const Syntax& file = syntax.arguments.front(); file.form == Syntax::Form::text)
        if (const std::string path = change(file.word); path != file.word)
            source.replace(file.begin, file.end - file.begin, text_literal(path));
}

void change_paths(Model& model, const PathChange& change) {
    for_each_file(model, [&](std::string& path) { path = change(path); });
    for_each_expression(model, [&](std::string& source) {
        try {
            if (source.contains("sample"))
                change_samples(source, parse_expression(source), change);
        } catch (const ExpressionError&) {
            return; // The model's check reports it.
        }
    });
}

} // namespace

std::string path_from(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const fs::path whole = fs::absolute(file, error).lexically_normal();
    if (folder.empty())
        return whole.string();
    // Links among the folders are resolved, or `..` could lead elsewhere. The file itself may remain a link.
    const fs::path way = fs::relative(fs::absolute(file, error).parent_path(), fs::absolute(folder, error), error);
    return error || way.empty() ? whole.string() : (way / file.filename()).lexically_normal().string();
}

std::set<std::string> data_paths(Model model) {
    std::set<std::string> paths;
    change_paths(model, [&](const std::string& path) { return *paths.insert(path).first; });
    return paths;
}

void relocate(Model& model, const std::string& path, const fs::path& file) {
    change_paths(model, [&](const std::string& other) {
        std::error_code error;
        const fs::path beside = other == path ? file : file.parent_path() / fs::path(other).filename();
        const bool moved = other == path || (!fs::exists(model.folder / other, error) && fs::exists(beside, error));
        return moved ? path_from(model.folder, beside) : other;
    });
}

void move_to_folder(Model& model, const fs::path& folder) {
    change_paths(model, [&](const std::string& path) {
        // A whole path is the user's choice, unless the model had no folder to start from.
        const bool deliberate = fs::path(path).is_absolute() && !model.folder.empty();
        return deliberate ? path : path_from(folder, model.folder / path);
    });
    model.folder = folder;
}

} // namespace takt
