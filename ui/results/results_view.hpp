#pragma once

#include "ui/studies/study_page.hpp"

class QListWidget;
class QListWidgetItem;
class QStackedWidget;

namespace takt::ui {

/// What the model comes to, on the whole window: a list of pages at the left, and one of them beside it.
class ResultsView : public QWidget {
    Q_OBJECT

public:
    /// An entry that opens a page and fills it in.
    struct Bookmark {
        QString name;
        StudyPage* page;
        std::function<void()> fill;
        std::function<void()> remove;
    };

    explicit ResultsView(MainWindow& window);

    /// Heads the pages that are added next.
    void add_section(const QString& title);
    /// The page stands on a card, below its title, the question that it answers, its progress and its export.
    /// `extra` is a further button for its heading.
    void add_page(StudyPage* page, const QString& title, const QString& question, QWidget* extra = nullptr);
    /// For a page that has a heading and cards of its own.
    void add_bare_page(StudyPage* page, const QString& title);
    /// Takes a page out of the list while the model has nothing for it, or puts it back.
    void set_listed(const StudyPage* page, bool is_listed);
    /// They follow all pages, and take the place of the earlier ones.
    void set_bookmarks(const QString& section, std::vector<Bookmark> bookmarks);

    void open(StudyPage* page);
    /// Writes the present page's results, and tells the user if that fails.
    void export_to(const QString& path);

private:
    void add_entry(StudyPage* page, const QString& title, QWidget* framed);
    QListWidgetItem* add_item(const QString& text, int height = 30);
    void turn();
    int number_of(const StudyPage* page) const;
    /// The one that is selected, or null.
    const Bookmark* bookmark() const;
    StudyPage& page() const;
    void ask_to_export();

    MainWindow& window_;
    QListWidget* contents_;
    QStackedWidget* frames_;
    /// In the order of the frames.
    std::vector<StudyPage*> pages_;
    /// For each page, its entry.
    std::vector<QListWidgetItem*> entries_;
    std::vector<Bookmark> bookmarks_;
};

} // namespace takt::ui
