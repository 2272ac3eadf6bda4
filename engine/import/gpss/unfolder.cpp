#include "engine/import/gpss/unfolder.hpp"

#include "engine/import/gpss/passes.hpp"
#include "engine/import/gpss/refusal.hpp"
#include "engine/model/limits.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <cmath>

namespace takt::gpss {

Unfolder::Unfolder(Flow& flow)
    : flow_(flow), program_(flow.program), names_(flow.names), translator_(flow.translator),
      survey_(survey_needs(program_, translator_)) {}

void Unfolder::unfold() {
    for (std::size_t n = 0; n < program_.blocks.size(); ++n)
        if (program_.blocks[n].operation == "GENERATE")
            node_for(n, {});
    for (; !pending_.empty(); pending_.pop_front()) {
        const auto& [state, node] = *pending_.front();
        std::tie(number_, known_) = state;
        block_ = &program_.blocks[number_];
        last_ = node;
        is_last_unused_ = true;
        at_line(block_->line, [&] { translate_block(); });
        for (const Subject& queue : std::exchange(translator_.never_joined, {}))
            flow_.warn(block_->line,
                       fmt::format("no QUEUE block names {}, so its length is always 0", names_.title(queue)));
    }
}

std::size_t Unfolder::node_for(std::size_t block, Known known) {
    std::erase_if(known, [&](const auto& one) { return !survey_.needs[block].addressing.contains(one.first); });
    const auto [entry, is_new] = entries_.try_emplace({block, std::move(known)}, flow_.nodes.size());
    if (is_new) {
        if (std::ssize(entries_) > limits::gpss_blocks)
            refuse("with blocks for each value of the parameters that name facilities, queues or blocks, there would "
                   "be more than {}",
                   limits::gpss_blocks);
        const Statement& statement = program_.blocks[block];
        flow_.nodes.push_back({.label = names_.spelling(statement.label), .line = statement.line});
        pending_.emplace_back(entry);
    }
    return entry->second;
}

void Unfolder::translate_block() {
    using U = Unfolder;
    static const std::map<std::string_view, void (U::*)()> translations{{"ADVANCE", &U::advance},
                                                                        {"ASSEMBLE", &U::assemble},
                                                                        {"ASSIGN", &U::assign},
                                                                        {"BUFFER", &U::buffer},
                                                                        {"DEPART", &U::queue},
                                                                        {"ENTER", &U::take},
                                                                        {"FAVAIL", &U::set_availability},
                                                                        {"FUNAVAIL", &U::set_availability},
                                                                        {"GATE", &U::gate},
                                                                        {"GATHER", &U::gather},
                                                                        {"GENERATE", &U::generate},
                                                                        {"LEAVE", &U::give},
                                                                        {"LINK", &U::link},
                                                                        {"LOGIC", &U::logic},
                                                                        {"LOOP", &U::loop},
                                                                        {"MARK", &U::mark},
                                                                        {"MATCH", &U::match},
                                                                        {"PREEMPT", &U::take},
                                                                        {"PRIORITY", &U::priority},
                                                                        {"QUEUE", &U::queue},
                                                                        {"RELEASE", &U::give},
                                                                        {"RETURN", &U::give},
                                                                        {"SAVAIL", &U::set_availability},
                                                                        {"SAVEVALUE", &U::assign},
                                                                        {"SEIZE", &U::take},
                                                                        {"SELECT", &U::select},
                                                                        {"SPLIT", &U::split},
                                                                        {"SUNAVAIL", &U::set_availability},
                                                                        {"TABULATE", &U::tabulate},
                                                                        {"TERMINATE", &U::terminate},
                                                                        {"TEST", &U::test},
                                                                        {"TRANSFER", &U::transfer},
                                                                        {"UNLINK", &U::unlink}};
    const auto translate = translations.at(block_->operation);
    if (survey_.contents_read.contains(block_->label) && translate != &U::advance)
        refuse("W${} is read, which can be translated only for an ADVANCE", block_->label);
    // Whoever waits to enter a block has not entered it yet.
    if (translate != &U::generate && translate != &U::take && translate != &U::test && translate != &U::gate)
        count_entry();
    (this->*translate)();
}

Node& Unfolder::add(BlockKind kind) {
    if (!std::exchange(is_last_unused_, false)) {
        const std::size_t next = flow_.add_like(last(), {});
        if (last().exits.empty())
            last().exits.emplace_back();
        last().exits[0].to = next;
        last_ = next;
    }
    Node& node = last();
    node.kind = kind;
    node.title = block_->operation[0] + boost::to_lower_copy(block_->operation.substr(1), std::locale::classic());
    node.lines = {block_->line};
    // Others may change a savevalue while this entity stays somewhere.
    if (kind != BlockKind::delay)
        std::erase_if(known_, [](const auto& one) { return one.first.of_class == Class::savevalue; });
    return node;
}

void Unfolder::go(std::size_t block, Exit exit) {
    if (block == program_.blocks.size())
        refuse("entities would run past the last block");
    if (program_.blocks[block].operation == "GENERATE")
        refuse("entities would run into the GENERATE on line {}", program_.blocks[block].line);
    exit.to = node_for(block, known_);
    last().exits.push_back(std::move(exit));
}

void Unfolder::go_knowing(std::size_t block, const Subject& target, const Formula& value) {
    known_.erase(target);
    const bool addresses = survey_.needs[block].addressing.contains(target);
    if (!addresses || value.values.empty() || (!value.value() && target.of_class != Class::parameter))
        return go(block);
    for (const double one : value.values) {
        known_[target] = one;
        go(block, {.when = value.value() ? "" : combine(Formula(names_.attribute(target)), "==", one).text});
    }
}

void Unfolder::count(const std::string& part, std::string_view sign) {
    const Subject label{Class::label, block_->label};
    add().set.set(names_.of(label, part), fmt::format("{} {} 1", names_.variable(label, part), sign));
}

void Unfolder::count_entry() {
    if (survey_.entries_read.contains(block_->label))
        count("entries", "+");
}

Formula Unfolder::value(char letter) {
    if ((*block_)[letter].empty())
        refuse("{} needs its operand {}", block_->operation, letter);
    return translator_.formula((*block_)[letter], known_);
}

Formula Unfolder::value(char letter, double otherwise) {
    return (*block_)[letter].empty() ? Formula(otherwise) : value(letter);
}

double Unfolder::whole_number(char letter, double least) {
    const auto number = value(letter).value();
    if (!number || *number < least || *number > 1e9)
        refuse("operand {} of {} must be a fixed number from {} to 1000000000", letter, block_->operation, least);
    return std::trunc(*number);
}

Subject Unfolder::subject(Class of_class, char letter) {
    if ((*block_)[letter].empty())
        refuse("{} needs a {} as its operand {}", block_->operation, noun_for(of_class), letter);
    return translator_.subject(of_class, without_sign((*block_)[letter]), known_);
}

Formula Unfolder::place(std::string_view operand) {
    if (operand.empty())
        return static_cast<double>(number_ + 2);
    const Operand address = translator_.parse_address(Class::label, operand);
    if (address.form != Operand::Form::name)
        return translator_.formula(address, known_);
    const auto label = program_.labels.find(address.word);
    if (label == program_.labels.end())
        refuse("no block has the label {}", names_.spelling(address.word));
    return static_cast<double>(label->second + 1);
}

std::size_t Unfolder::block_at(double place) const {
    if (place < 1 || place > static_cast<double>(program_.blocks.size() + 1) || place != std::trunc(place))
        refuse("it leads to block number {}, which the program does not have", number_text(place));
    return static_cast<std::size_t>(place) - 1;
}

std::size_t Unfolder::destination(char letter) {
    const auto number = place((*block_)[letter]).value();
    if (!number)
        refuse("where {} leads cannot be told before the run", (*block_)[letter]);
    return block_at(*number);
}

void Unfolder::require_same_manner(const Subject& subject, std::string_view letters) {
    std::vector<std::string> operands;
    for (const char letter : letters)
        operands.emplace_back((*block_)[letter]);
    const auto& [first, line] =
        manners_.try_emplace({subject, block_->operation}, operands, block_->line).first->second;
    if (first != operands)
        refuse("it differs from the {} on line {}, and a {} can be translated with only one kind", block_->operation,
               line, noun_for(subject.of_class));
}

std::string_view attribute_tested_by(std::string_view condition) {
    static const std::map<std::string_view, std::string_view> attributes{
        {"U", "F"},   {"FU", "F"},    {"NU", "FNU"},  {"FNU", "FNU"}, {"FS", "FNU"},  {"FNS", "F"}, {"I", "FI"},
        {"FI", "FI"}, {"NI", "FNI"},  {"FNI", "FNI"}, {"FV", "FV"},   {"FNV", "FNV"}, {"SE", "SE"}, {"SNE", "SNE"},
        {"SF", "SF"}, {"SNF", "SNF"}, {"SV", "SV"},   {"SNV", "SNV"}, {"LS", "LS"},   {"LR", "LR"}};
    const auto found = attributes.find(condition);
    return found == attributes.end() ? "" : found->second;
}

std::string_view comparison_for(std::string_view condition) {
    static const std::map<std::string_view, std::string_view> operators{{"E", "=="},  {"NE", "!="}, {"L", "<"},
                                                                        {"LE", "<="}, {"G", ">"},   {"GE", ">="}};
    const auto found = operators.find(condition);
    return found == operators.end() ? "" : found->second;
}

void unfold(Flow& flow) {
    Unfolder(flow).unfold();
}

} // namespace takt::gpss
