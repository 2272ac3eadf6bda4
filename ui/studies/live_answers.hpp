#pragma once

#include "ui/document/document.hpp"
#include "ui/document/job.hpp"
#include "ui/studies/answers.hpp"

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
    /// What stopped the latest run, and the blocks involved.
    const QString& fault() const { return fault_; }
    const std::vector<std::string>& faulty_blocks() const { return faulty_blocks_; }
    const Document& document() const { return document_; }
    Job& job() { return job_; }

    /// Takes answers to the present model that were worked out elsewhere, in place of its own.
    void adopt(std::shared_ptr<const Answers> answers);

Q_SIGNALS:
    void changed();

private:
    void outdate(bool forget);
    void start();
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
