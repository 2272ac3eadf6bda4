#pragma once

#include "engine/import/gpss/flow.hpp"
#include "engine/import/gpss/needs.hpp"

namespace takt::gpss {

/// Translates one block at a time, for the entities that come to it with the same known values.
class Unfolder {
public:
    explicit Unfolder(Flow& flow);

    void unfold();

private:
    /// Those who wait for an UNLINK, or for their partner at a MATCH.
    struct Meeting {
        std::size_t entry = 0;
        std::size_t exit = 0;
    };

    // unfolder.cpp
    std::size_t node_for(std::size_t block, Known known);
    void translate_block();
    /// A further node for this block, after the last.
    Node& add(BlockKind kind = BlockKind::delay);
    Node& last() { return flow_.nodes[last_]; }
    void go(std::size_t block, Exit exit = {});
    void go_on() { go(number_ + 1); }
    void count(const std::string& part, std::string_view sign);
    void count_entry();
    /// Operand A, B and so on. `otherwise` stands for one that is left out.
    Formula value(char letter);
    Formula value(char letter, double otherwise);
    double whole_number(char letter, double least);
    Subject subject(Class of_class, char letter = 'A');
    Formula place(std::string_view operand);
    std::size_t block_at(double place) const;
    std::size_t destination(char letter);
    /// Gives the last node an exit to the block, or one for each value that a parameter which addresses may now have.
    void go_knowing(std::size_t block, const Subject& target, const Formula& value);
    void require_same_manner(const Subject& subject, std::string_view letters);

    // moving_blocks.cpp
    Formula time_with_modifier();
    void generate();
    void advance();
    void terminate();
    void transfer();
    void transfer_by_chance();
    void transfer_among(const std::vector<std::size_t>& blocks);
    void jump(const Formula& place);
    void test();
    void gate();
    /// To the next block if it holds. If not, to the operand's block, or with none the entity waits.
    void decide(Formula condition, char otherwise);
    void loop();
    void buffer();

    // setting_blocks.cpp
    void set(const Subject& target, const Formula& value);
    void assign();
    /// Whether the block is one of the SAVEVALUEs with which a timer copies figures of the report.
    bool is_closing() const;
    void mark();
    void priority();
    void logic();
    void select();
    void tabulate();

    // holding_blocks.cpp
    Node& handle(Node::Role role, const Subject& subject);
    void take();
    void give();
    void queue();
    void note_preemption(Node& node);
    void set_availability();

    // meeting_blocks.cpp
    void split();
    void assemble();
    void gather();
    void match();
    void link();
    void unlink();
    std::size_t chain_node(const Subject& chain);
    bool has_indicators() const;

    Flow& flow_;
    const Program& program_;
    Naming& names_;
    Translator& translator_;
    Survey survey_;
    std::map<std::pair<std::size_t, Known>, std::size_t> entries_;
    std::deque<decltype(entries_)::const_iterator> pending_;
    std::map<Subject, Meeting> meetings_;
    /// By facility or chain, the operands that all its PREEMPT, FUNAVAIL or LINK blocks must share.
    std::map<std::pair<Subject, std::string>, std::pair<std::vector<std::string>, int>> manners_;

    /// The block in hand.
    std::size_t number_ = 0;
    const Statement* block_ = nullptr;
    Known known_;
    std::size_t last_ = 0;
    bool is_last_unused_ = false;
};

/// The attribute that a GATE or SELECT tests, such as `FNU` for `NU`. Empty for any other word.
std::string_view attribute_tested_by(std::string_view condition);
/// The operator of Takt for a word such as `GE`. Empty for any other word.
std::string_view comparison_for(std::string_view condition);

} // namespace takt::gpss
