#pragma once

#include "ui/answers/answers.hpp"
#include "ui/document/document.hpp"
#include "ui/document/job.hpp"

namespace takt::ui {

/// Keeps answers to the open model coming, in the background, after each edit.
class LiveAnswers : public QObject {
    Q_OBJECT

public:
    LiveAnswers(Document& document, QObject* parent);

    bool is_on() const { return on_; }
    void set_on(bool on);

    /// Null if there are none.
    const std::shared_ptr<const Answers>& answers() const { return answers_; }
    /// Whether they are of an earlier model.
    bool is_stale() const { return stale_; }
    /// Null unless they are of the present model and rest on at least one replication.
    const Answers* fresh() const {
        return !stale_ && answers_ && answers_->summary.replications > 0 ? answers_.get() : nullptr;
    }
    /// What stopped the latest run, and the blocks involved.
    const QString& fault() const { return fault_; }
    const std::vector<std::string>& faulty_blocks() const { return faulty_blocks_; }
    const Document& document() const { return document_; }
    Job& job() { return job_; }

    /// Runs the replications, as after a cancel. An edit does so by itself.
    void start();

Q_SIGNALS:
    void changed();

private:
    void outdate(bool forget);
    void show(std::shared_ptr<const Answers> answers);

    Document& document_;
    bool on_ = true;
    std::shared_ptr<const Answers> answers_;
    bool stale_ = false;
    QString fault_;
    std::vector<std::string> faulty_blocks_;
    Job job_;
};

} // namespace takt::ui
