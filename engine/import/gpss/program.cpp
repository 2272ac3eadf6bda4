#include "engine/import/gpss/program.hpp"

#include "engine/import/gpss/operand.hpp"
#include "engine/import/gpss/refusal.hpp"
#include "engine/model/limits.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace takt::gpss {
namespace {

Subject defined_by(const Statement& statement) {
    static const std::map<std::string_view, Class> classes{
        {"STORAGE", Class::storage},   {"TABLE", Class::table},       {"QTABLE", Class::table},
        {"FUNCTION", Class::function}, {"VARIABLE", Class::variable}, {"FVARIABLE", Class::variable},
        {"EQU", Class::symbol},        {"BVARIABLE", Class::variable}};
    if (statement.label.empty())
        refuse("{} needs a name before it", statement.operation);
    return {classes.at(statement.operation), statement.label};
}

/// GPSS/H lists several in one statement: `STORAGE S$A,2/S$B,3`.
std::vector<Statement> one_by_one(const Statement& list) {
    std::vector<Statement> singles;
    const Statement bare{.line = list.line, .operation = list.operation, .sort = list.sort};
    for (const std::string& part : parts_of(fmt::to_string(fmt::join(list.operands, ",")), '/'))
        singles.emplace_back(bare).operands = parts_of(part, ',');
    return singles;
}

Statement storage_named_in_front(Statement storage) {
    const Operand named = parse_operand(storage['A']);
    if (!named.is_attribute("S"))
        refuse("STORAGE needs a name before it");
    const Operand& whose = named.arguments[0];
    storage.label = whose.form == Operand::Form::number ? fmt::to_string(whose.number) : whose.word;
    storage.operands.erase(storage.operands.begin());
    return storage;
}

bool is_written_for_gpss_h(const std::vector<Statement>& statements) {
    const auto has = [&](std::string_view operation) {
        return std::ranges::contains(statements, operation, &Statement::operation);
    };
    const auto has_hash = [](const Statement& statement) {
        return std::ranges::any_of(statement.operands, [](const std::string& one) { return one.contains('#'); });
    };
    return has("SIMULATE") && has("END") && std::ranges::none_of(statements, has_hash);
}

/// Goes through the statements in order, as GPSS does. But a block or name that is new counts from the beginning,
/// since GPSS World reads the whole file before it obeys the first START.
class RunCollector {
public:
    RunCollector(Listing& listing, bool is_world_file) : warnings_(listing.warnings) {
        present_.is_gpss_h = !is_world_file && is_written_for_gpss_h(listing.statements);
        std::vector<Statement> commands;
        for (const Statement& statement : listing.statements)
            at_line(statement.line, [&] { introduce(statement, commands); });
        for (const Statement& command : commands)
            at_line(command.line, [&] { obey(command); });
        if (!present_.warmup.empty() && present_.starts.empty())
            present_.starts = std::exchange(present_.warmup, {});
        if (!present_.starts.empty() || runs.empty())
            finish_run();
        for (const Statement& idle : changes_)
            warnings_.push_back(fmt::format("line {} has no effect, since no START follows it", idle.line));
    }

    std::vector<Program> runs;

private:
    void introduce(const Statement& statement, std::vector<Statement>& commands) {
        has_started_ |= statement.operation == "START";
        if (statement.operation == "INITIAL") {
            commands.append_range(one_by_one(statement));
        } else if (statement.operation == "STORAGE" && statement.label.empty()) {
            for (const Statement& single : one_by_one(statement))
                introduce(storage_named_in_front(single), commands);
        } else if (statement.sort == Sort::block && !present_.labels.contains(statement.label)) {
            if (std::ssize(present_.blocks) == limits::gpss_blocks)
                refuse("a program can have at most {} blocks", limits::gpss_blocks);
            if (!statement.label.empty())
                present_.labels[statement.label] = present_.blocks.size();
            present_.blocks.push_back(statement);
        } else if (statement.sort == Sort::block && !has_started_) {
            refuse("the label {} is on line {} too", statement.label,
                   present_.blocks[present_.labels[statement.label]].line);
        } else if (statement.sort != Sort::definition ||
                   !present_.definitions.try_emplace(defined_by(statement), statement).second) {
            commands.push_back(statement);
        }
    }

    void obey(const Statement& command) {
        const std::string& operation = command.operation;
        if (operation == "START") {
            if (!changes_.empty() && is_running())
                throw Refusal("a change in the middle of a run cannot be translated. Put a CLEAR after it.",
                              changes_.front().line);
            apply_changes();
            present_.starts.push_back(command);
        } else if (operation == "RESET" || operation == "CLEAR") {
            if (!command['A'].empty() && command['A'] != "ON")
                refuse("only a {} without operands can be translated", operation);
            operation == "RESET" ? reset(command.line) : clear();
        } else if (operation == "PLOT" || operation == "REPORT" || operation == "SHOW") {
            warnings_.push_back(
                fmt::format("line {}: {} changes nothing in a run, and is kept as a note", command.line, operation));
        } else if (command.sort != Sort::control || operation == "INITIAL" || operation == "RMULT") {
            changes_.push_back(command);
        }
    }

    bool is_running() const { return !present_.starts.empty() || !present_.warmup.empty(); }

    void reset(int line) {
        if (!present_.starts.empty())
            present_.reset_line = line;
        present_.warmup.append_range(std::exchange(present_.starts, {}));
    }

    void clear() {
        if (present_.starts.empty())
            present_.starts = std::exchange(present_.warmup, {});
        if (is_running())
            finish_run();
        present_.warmup = present_.starts = present_.initials = {};
        std::erase_if(changes_, [](const Statement& change) { return change.operation == "INITIAL"; });
    }

    void finish_run() {
        if (std::ssize(runs) == limits::gpss_runs)
            refuse("a program can have at most {} runs", limits::gpss_runs);
        if (!is_running())
            apply_changes();
        runs.push_back(present_);
    }

    void apply_changes() {
        for (const Statement& change : std::exchange(changes_, {})) {
            if (change.sort == Sort::block)
                present_.blocks[present_.labels[change.label]] = change;
            else if (change.sort == Sort::definition)
                present_.definitions[defined_by(change)] = change;
            else if (change.operation == "RMULT")
                present_.seeds = change;
            else
                present_.initials.push_back(change);
        }
    }

    std::vector<std::string>& warnings_;
    Program present_;
    /// They take effect at the next START.
    std::vector<Statement> changes_;
    bool has_started_ = false;
};

} // namespace

const Statement* Program::definition(const Subject& subject) const {
    const auto found = definitions.find(subject);
    return found == definitions.end() ? nullptr : &found->second;
}

std::vector<Program> programs_of(Listing& listing, bool is_world_file) {
    return RunCollector(listing, is_world_file).runs;
}

} // namespace takt::gpss
