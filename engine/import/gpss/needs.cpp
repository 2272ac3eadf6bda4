// Finds what is needed before a block from what is needed after it, until nothing changes.
#include "engine/import/gpss/needs.hpp"

#include "engine/import/gpss/refusal.hpp"
#include "engine/model/limits.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace takt::gpss {
namespace {

/// A letter for each operand: a value, an address, a label, the target that is set, or a word.
std::string_view roles_of(const Statement& block) {
    static const std::map<std::string_view, std::string_view> roles{{"ADVANCE", "vv"},
                                                                    {"ASSEMBLE", "a"},
                                                                    {"ASSIGN", "tvww"},
                                                                    {"BUFFER", ""},
                                                                    {"DEPART", "av"},
                                                                    {"ENTER", "av"},
                                                                    {"FAVAIL", "a"},
                                                                    {"FUNAVAIL", "aw"},
                                                                    {"GATE", "al"},
                                                                    {"GATHER", "a"},
                                                                    {"GENERATE", "vvvvvwwww"},
                                                                    {"LEAVE", "av"},
                                                                    {"LINK", "avl"},
                                                                    {"LOGIC", "a"},
                                                                    {"LOOP", "tl"},
                                                                    {"MARK", "t"},
                                                                    {"MATCH", "w"},
                                                                    {"PREEMPT", "awlww"},
                                                                    {"PRIORITY", "vw"},
                                                                    {"QUEUE", "av"},
                                                                    {"RELEASE", "a"},
                                                                    {"RETURN", "a"},
                                                                    {"SAVAIL", "a"},
                                                                    {"SAVEVALUE", "tvw"},
                                                                    {"SEIZE", "a"},
                                                                    {"SELECT", "taavwl"},
                                                                    {"SPLIT", "vlt"},
                                                                    {"SUNAVAIL", "a"},
                                                                    {"TABULATE", "aa"},
                                                                    {"TERMINATE", "a"},
                                                                    {"TEST", "vvl"},
                                                                    {"UNLINK", "alvwwl"}};
    if (block.operation != "TRANSFER")
        return roles.at(block.operation);
    const std::string_view mode = block['A'];
    return mode == "FN" || mode == "P" ? "wwa" : mode == "SBR" ? "wlt" : mode == "ALL" ? "wlla" : "wll";
}

/// What one block does to the needs.
struct Effect {
    Needs own;
    std::optional<Subject> target;
    /// What the target's new value is worked out from.
    std::set<Subject> sources;
    std::vector<std::size_t> successors;
};

class Surveyor {
public:
    Surveyor(const Program& program, Translator& translator) : program_(program), translator_(translator) {}

    Survey survey() {
        std::vector<Effect> effects;
        for (const auto& [n, block] : std::views::enumerate(program_.blocks))
            effects.push_back(at_line(block.line, [&] { return effect_of(block, static_cast<std::size_t>(n)); }));
        result_.needs.resize(effects.size() + 1);
        for (bool has_changed = true; std::exchange(has_changed, false);) {
            for (std::size_t n = effects.size(); n-- > 0;) {
                Needs needs = at_line(program_.blocks[n].line, [&] { return needs_before(effects[n], n); });
                has_changed |= needs != result_.needs[n];
                result_.needs[n] = std::move(needs);
            }
        }
        return std::move(result_);
    }

private:
    void spend(std::size_t work) {
        work_ += 100 * static_cast<std::int64_t>(work);
        if (work_ > limits::gpss_work)
            refuse("the program has too many parameters and ways to follow");
    }

    Needs needs_before(const Effect& effect, std::size_t block) {
        Needs needs;
        for (const std::size_t next : effect.successors) {
            needs.read.insert_range(result_.needs[next].read);
            needs.addressing.insert_range(result_.needs[next].addressing);
            spend(1 + needs.read.size());
        }
        if (effect.target) {
            // Without its count, a loop that steps through facilities would seem to have no end.
            const bool counts_steps = program_.blocks[block].operation == "LOOP" && !needs.addressing.empty();
            needs.read.erase(*effect.target);
            if (needs.addressing.erase(*effect.target) > 0 || counts_steps)
                needs.addressing.insert_range(effect.sources);
        }
        needs.read.insert_range(effect.own.read);
        needs.addressing.insert_range(effect.own.addressing);
        return needs;
    }

    Effect effect_of(const Statement& block, std::size_t number) {
        const std::string_view roles = roles_of(block);
        for (std::size_t n = roles.size(); n < block.operands.size(); ++n)
            if (!block.operands[n].empty())
                refuse("operand {:c} of {} cannot be translated", static_cast<char>('A' + std::min(n, 25uz)),
                       block.operation);
        Effect effect;
        in_hand_ = number;
        for (const auto& [role, text] : std::views::zip(roles, block.operands))
            if (!text.empty() && role != 'w')
                note_operand(effect, block, role, text);
        if (block.operation == "TRANSFER")
            note_transfer(effect, block, number);
        else if (block.operation == "LINK")
            note_unlinks(effect);
        if (block.operation != "TERMINATE" && block.operation != "TRANSFER" && block.operation != "LINK")
            effect.successors.push_back(number + 1);
        return effect;
    }

    void note_operand(Effect& effect, const Statement& block, char role, std::string_view text) {
        if (role == 'v')
            return note_value(effect, parse_operand(text));
        const Class of_class = role == 'l'                      ? Class::label
                               : block.operation == "SAVEVALUE" ? Class::savevalue
                                                                : Class::parameter;
        const Operand address = translator_.parse_address(of_class, role == 't' ? without_sign(text) : text);
        note_address(effect, address);
        // A table's own operand is read where it is tabulated.
        if (block.operation == "TABULATE" && is_literal(address) && text == block['A'])
            if (const Statement* table = program_.definition(translator_.subject(Class::table, address)))
                at_line(table->line, [&] { note_value(effect, parse_operand((*table)['A'])); });
        if (role == 'l')
            note_destination(effect, address);
        if (role != 't' || !is_literal(address))
            return;
        effect.target = translator_.subject(of_class, address);
        if (without_sign(text) != text || block.operation == "LOOP" || block.operation == "SPLIT") {
            effect.own.read.insert(*effect.target);
            effect.sources.insert(*effect.target);
        }
    }

    void note_transfer(Effect& effect, const Statement& block, std::size_t number) {
        const std::string_view mode = block['A'];
        if (mode == "FN" || mode == "P") {
            const Class of_class = mode == "P" ? Class::parameter : Class::function;
            const Operand indirect{.form = Operand::Form::attribute,
                                   .word = std::string(mode),
                                   .arguments = {translator_.parse_address(of_class, block['B'])}};
            note_address(effect, indirect);
            note_destination(effect, indirect);
        } else if ((mode == "ALL" || mode == "PICK") && effect.successors.size() == 2) {
            const auto [first, last] = std::ranges::minmax(effect.successors);
            effect.successors.append_range(std::views::iota(first, last));
        } else if (block['B'].empty() || (block['C'].empty() && !mode.empty())) {
            effect.successors.push_back(number + 1);
        }
        if (is_fraction(mode))
            note_value(effect, parse_operand(fraction_in(mode)));
    }

    void note_unlinks(Effect& effect) {
        for (const Statement& other : program_.blocks)
            if (other.operation == "UNLINK" && program_.labels.contains(other['B']))
                effect.successors.push_back(program_.labels.find(other['B'])->second);
        spend(program_.blocks.size());
    }

    /// A way that is worked out may lead to any label, or back from a subroutine.
    void note_destination(Effect& effect, const Operand& address) {
        if (const auto label = program_.labels.find(address.word);
            address.form == Operand::Form::name && label != program_.labels.end())
            return effect.successors.push_back(label->second);
        for (std::size_t n = 0; n < program_.blocks.size(); ++n)
            if (!program_.blocks[n].label.empty() || (n > 0 && program_.blocks[n - 1]['A'] == "SBR"))
                effect.successors.push_back(n);
        spend(program_.blocks.size());
    }

    static bool is_literal(const Operand& operand) { return operand.form <= Operand::Form::name; }

    void note_value(Effect& effect, const Operand& operand) {
        const Needs needs = needs_of(operand);
        effect.own.read.insert_range(needs.read);
        effect.sources.insert_range(needs.read);
        effect.own.addressing.insert_range(needs.addressing);
    }

    void note_address(Effect& effect, const Operand& operand) {
        const Needs needs = needs_of(operand);
        effect.own.read.insert_range(needs.read);
        effect.own.addressing.insert_range(needs.read);
    }

    Needs needs_of(const Operand& whole) {
        Needs needs;
        std::set<std::pair<Subject, bool>> opened;
        // Each with whether it is part of an address.
        std::vector<std::pair<Operand, bool>> open{{whole, false}};
        while (!open.empty()) {
            auto [operand, addresses] = std::move(open.back());
            open.pop_back();
            spend(1);
            const bool is_owned = operand.form == Operand::Form::attribute && !operand.arguments.empty();
            if (is_owned && Translator::is_of_report(operand.word))
                result_.reading_report.insert(in_hand_);
            const auto of_class = is_owned ? Translator::class_read_by(operand.word) : std::nullopt;
            if (!of_class || !is_literal(operand.arguments[0])) {
                for (Operand& argument : operand.arguments)
                    open.emplace_back(std::move(argument), addresses || is_owned);
                continue;
            }
            const Subject subject = translator_.subject(*of_class, operand.arguments[0]);
            if (of_class == Class::parameter || of_class == Class::savevalue) {
                needs.read.insert(subject);
                if (addresses)
                    needs.addressing.insert(subject);
            } else if (of_class == Class::label) {
                (operand.word == "N" ? result_.entries_read : result_.contents_read).insert(subject.name);
            } else if (opened.emplace(subject, addresses).second) {
                for (Operand& part : parts_defining(subject))
                    open.emplace_back(std::move(part), addresses);
            }
        }
        return needs;
    }

    std::vector<Operand> parts_defining(const Subject& subject) const {
        const Statement* definition = program_.definition(subject);
        if (!definition || (subject.of_class != Class::variable && subject.of_class != Class::function))
            return {};
        return at_line(definition->line, [&] {
            std::vector parts{parse_definition((*definition)['A'])};
            for (std::size_t n = 1; n < definition->points.size(); n += 2)
                parts.push_back(parse_operand(definition->points[n]));
            return parts;
        });
    }

    const Program& program_;
    Translator& translator_;
    Survey result_;
    std::size_t in_hand_ = 0;
    std::int64_t work_ = 0;
};

} // namespace

Survey survey_needs(const Program& program, Translator& translator) {
    return Surveyor(program, translator).survey();
}

std::string_view without_sign(std::string_view target) {
    return target.substr(0, target.size() - (target.ends_with('+') || target.ends_with('-') ? 1 : 0));
}

bool is_fraction(std::string_view mode) {
    return !std::ranges::contains(std::array{"", "BOTH", "ALL", "PICK", "FN", "P", "SBR", "SIM"}, mode);
}

std::string_view fraction_in(std::string_view mode) {
    return mode.substr(mode.starts_with('.') && mode.find_first_of("0123456789") != 1 ? 1 : 0);
}

} // namespace takt::gpss
