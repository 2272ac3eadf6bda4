#include "engine/components/wiring.hpp"

#include "engine/edit/link_ranks.hpp"
#include "engine/model/components.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <ranges>

namespace takt {
namespace {

std::string no_such_port(const Model& component, BlockKind side, const std::string& written) {
    const char* word = side == BlockKind::input ? "input" : "output";
    const std::vector<std::string> ports = ports_of(component, side);
    if (ports.empty())
        return fmt::format(R"("{}" has no {})", component.name, word);
    return fmt::format(R"("{}" has no {} "{}". It has {}.)", component.name, word, written, fmt::join(ports, ", "));
}

} // namespace

void Wiring::add(const Copy& copy, std::vector<Link> links) {
    Names ports;
    for (const Block& block : copy.body->blocks)
        if (copy.outer && is_port(block.kind))
            ports.insert(block.name);
    for (int n = 0; n < std::ssize(links); ++n) {
        for (const auto end : {&Link::from, &Link::to})
            if (const std::string& written = copy.body->links[n].*end; ports.contains(written))
                links[n].*end = copy.prefix + written;
        links_.push_back({std::move(links[n]), n, &copy});
    }
    for (const Instance& instance : copy.instances)
        add_instance(copy, instance);
}

void Wiring::add_instance(const Copy& outer, const Instance& instance) {
    const Model& component = *instance.component;
    const std::string name = outer.prefix + instance.block->name;
    const bool is_series = instance.block->fields["series"].text == "true";
    const std::string first_input = port_meant(component, BlockKind::input, "");
    const std::string first_output = port_meant(component, BlockKind::output, "");
    const auto refuse = [&](const char* field, std::string message) {
        problems_.push_back({.place = {Place::Part::block, name, field}, .message = std::move(message)});
    };
    if (is_series && (first_input.empty() || first_output.empty()))
        refuse("series", "copies in series need an input and an output");
    for (const Block& port : component.blocks)
        if (is_port(port.kind) && std::ranges::count(component.blocks, port.name, &Block::name) > 1)
            return refuse("of", fmt::format(R"("{}" is the name of a port, and of another port or block)", port.name));

    Entrance whole{.component = &component, .is_instance = true};
    for (auto copy = instance.copies.begin(); copy != instance.copies.end(); ++copy) {
        if (!is_series || whole.copies.empty())
            whole.copies.push_back(copy->prefix);
        entrances_[copy->prefix.substr(0, copy->prefix.size() - 1)] = {&component, {copy->prefix}};
        for (const Block& block : component.blocks) {
            if (!is_port(block.kind))
                continue;
            Port& port = ports_[copy->prefix + block.name] = {block.kind, block.name, name};
            if (is_series && block.name == first_output && std::next(copy) != instance.copies.end())
                port.feeds = std::next(copy)->prefix + first_input;
        }
    }
    entrances_[name] = std::move(whole);
}

void Wiring::error(std::size_t link, const char* field, std::string message) {
    const auto& [written, number, copy] = links_[link];
    problems_.push_back(
        {.place = {Place::Part::link, written.from, field, written.to, number}, .message = std::move(message)});
}

void Wiring::note_way_on(std::size_t number) {
    const Link& link = links_[number].link;
    std::string output;
    if (const auto entrance = entrances_.find(link.from); entrance != entrances_.end()) {
        const Model& component = *entrance->second.component;
        output = port_meant(component, BlockKind::output, link.from_port);
        if (!entrance->second.is_instance)
            return error(number, "from", "all copies leave by the same link. Lead it from their instance.");
        if (output.empty())
            return error(number, "from_port", no_such_port(component, BlockKind::output, link.from_port));
    } else if (ports_.at(link.from).side == BlockKind::output) {
        return error(number, "from", "inside its component, nothing leaves an output");
    }
    const Link bare{.from = link.from, .to = link.to, .from_port = link.from_port, .to_port = link.to_port};
    if (link != bare)
        error(number, "", "a link from a port has no fields. Give them to the link that leads to that port.");
    if (!ways_on_.try_emplace({link.from, output}, number).second)
        error(number, "",
              fmt::format(R"(the {} "{}" can have only one link. Lead it to a delay, and branch there.)",
                          output.empty() ? "input" : "output", output.empty() ? ports_.at(link.from).name : output));
}

/// Takes one step from a port, or into an instance. What is pushed last is followed first.
void Wiring::follow(std::size_t first, const Reached& at, std::vector<Reached>& open) {
    const Link& link = links_[at.link].link;
    const std::string& name = at.port.empty() ? link.to : at.port;
    if (const auto entrance = entrances_.find(name); entrance != entrances_.end()) {
        const auto& [component, copies, is_instance] = entrance->second;
        const std::string input = port_meant(*component, BlockKind::input, link.to_port);
        if (input.empty())
            return error(at.link, "to_port", no_such_port(*component, BlockKind::input, link.to_port));
        for (const std::string& prefix : copies | std::views::reverse)
            open.push_back(
                {at.link, std::min(at.shares * std::ssize(copies), limits::links), at.steps + 1, prefix + input});
        return;
    }
    const Port& port = ports_.at(name);
    const bool is_input = port.side == BlockKind::input;
    if (is_input && at.port.empty())
        return error(at.link, "to", "inside its component, nothing leads to an input");
    if (!port.feeds.empty())
        return open.push_back({at.link, at.shares, at.steps + 1, port.feeds});
    if (const auto way = ways_on_.find({is_input ? name : port.instance, is_input ? "" : port.name});
        way != ways_on_.end())
        open.push_back({way->second, at.shares, at.steps + 1});
    else if (is_input)
        error(first, "", fmt::format(R"(inside "{}", no link leads on from the input "{}")", port.instance, port.name));
    else
        dead_end_ = name;
}

/// Each is a link that names a block.
std::vector<Wiring::Reached> Wiring::ends_of(std::size_t link) {
    std::vector<Reached> ends;
    for (std::vector<Reached> open{{link}}; !open.empty() && problems_.empty();) {
        const Reached at = std::move(open.back());
        open.pop_back();
        const std::string& to = links_[at.link].link.to;
        if (at.steps > 2 * ports_.size())
            error(link, "", "it leads round a loop of ports, and never to a block");
        else if (++steps_ > 10 * limits::links)
            error(link, "", fmt::format("the model would have more than the limit of {} links", limits::links));
        else if (!at.port.empty() || entrances_.contains(to) || ports_.contains(to))
            follow(link, at, open);
        else
            ends.push_back(at);
    }
    return ends;
}

void Wiring::finish(Flattened& flat) {
    std::unordered_map<std::string_view, const Block*> blocks;
    for (const Block& block : flat.model.blocks)
        blocks.emplace(block.name, &block);
    const auto is_a = [&](const std::string& name, BlockKind kind) {
        return blocks.contains(name) && blocks[name]->kind == kind;
    };
    // A name that means nothing outside either is a fault of the copy, which is where the user must look.
    for (Written& written : links_)
        for (std::string* end : {&written.link.from, &written.link.to})
            if (!blocks.contains(*end) && !entrances_.contains(*end) && !ports_.contains(*end) &&
                !end->starts_with(written.copy->prefix))
                end->insert(0, written.copy->prefix);
    const auto is_way_on = [&](std::size_t n) {
        return entrances_.contains(links_[n].link.from) || ports_.contains(links_[n].link.from);
    };
    const auto numbers = std::views::iota(0uz, links_.size());
    for (const std::size_t n : numbers) {
        const Link& link = links_[n].link;
        if (is_way_on(n))
            note_way_on(n);
        else if (!link.from_port.empty() && !is_a(link.from, BlockKind::component))
            error(n, "from_port", "only a component has ports");
        if (!link.to_port.empty() && !entrances_.contains(link.to) && !is_a(link.to, BlockKind::component))
            error(n, "to_port", "only a component has ports");
    }

    std::vector<Written> made;
    LinkRanks ranks;
    std::vector<std::pair<std::size_t, std::string>> dead_ends;
    Names linked;
    for (const std::size_t n : numbers | std::views::filter(std::not_fn(is_way_on))) {
        const Link& own = links_[n].link;
        const bool is_random = blocks.contains(own.from) && blocks[own.from]->fields["routing"].text == "random";
        for (const Reached& end : ends_of(n)) {
            Link& link = made.emplace_back(links_[n]).link;
            link.to = links_[end.link].link.to;
            link.to_port = links_[end.link].link.to_port;
            if (end.shares > 1 && is_random)
                link.weight = fmt::format("({}) / {}", own.weight.empty() ? "1" : own.weight, end.shares);
            ranks.add(made.size() - 1, link, is_a(link.to, BlockKind::join), end.link);
            linked.insert(link.from);
        }
        if (!dead_end_.empty())
            dead_ends.emplace_back(n, std::exchange(dead_end_, {}));
        if (std::ssize(made) > limits::links && problems_.empty())
            error(n, "", fmt::format("the model would have more than the limit of {} links", limits::links));
    }
    // A block whose links all end so sends entities along their routes. With others, its choice would quietly change.
    for (const auto& [link, output] : dead_ends)
        if (const Port& port = ports_.at(output); linked.contains(links_[link].link.from))
            problems_.push_back({.place = {Place::Part::block, port.instance},
                                 .message = fmt::format(R"(its output "{}" needs a link)", port.name)});

    flat.problems.append_range(problems_);
    for (const std::size_t n : ranks.order(made.size())) {
        flat.model.links.push_back(std::move(made[n].link));
        flat.link_numbers.push_back(made[n].number);
    }
}

} // namespace takt
