#pragma once

#include "core/json/json.h"

namespace sightglass {

/// A JSON value as numbered, indented lines, with those marked that its last change touched.
/// Following a change costs only the containers on the way to it, and no line exists until it is asked for.
class JsonLines
{
public:
    /// Points into the value, so it is good until the next change.
    struct Line {
        const Json *value = nullptr;
        const std::string *key = nullptr; ///< Null for the root, an array's item and a closing line.
        int depth = 0;
        bool closes = false; ///< The bracket that ends `value`.
        bool hasComma = false;
        bool changed = false;
        bool folded = false; ///< This one line stands for all of a container.
    };

    /// Starts afresh, with nothing marked.
    void reset(const Json &value);
    /// Returns whether anything differs. If nothing does, the marks stay.
    bool change(const Json &value);
    /// Folds or unfolds the container that begins or ends on that line. It stays so through changes.
    void toggleFold(int index);
    /// Folds the root object's member of that name, if it has one.
    void foldMember(std::string_view key);

    const Json &value() const { return m_value; }
    int count() const { return m_value.exists() ? m_root.lineCount : 0; }
    /// How many values the last change replaced or added, and how many containers it shrank or reordered.
    int changeCount() const { return m_changeCount; }
    Line line(int index) const;
    /// The keys and indexes that lead to the value on that line.
    std::vector<std::string> pathOf(int index) const;
    /// The line that the value at `path` begins on, or that of the folded container around it; -1 if there is
    /// none.
    int indexOf(const std::vector<std::string> &path) const;
    void clearMarks();

private:
    /// The shape of one value. The values themselves stay in the Json.
    struct Node {
        std::vector<Node> children;
        int offset = 0; ///< From the parent's first line.
        int lineCount = 1;
        unsigned replacedIn = 0; ///< The revision that marks all of its lines.
        unsigned rearrangedIn = 0; ///< The revision that marks its first line.
        bool folded = false;
    };

    static Node outline(const Json &value);
    static void number(Node &node);
    static void toggleFold(Node &node, int index);
    int replace(Node &node, const Json &value) const;
    int follow(Node &node, const Json &before, const Json &after) const;

    Json m_value;
    Node m_root;
    unsigned m_revision = 1;
    int m_changeCount = 0;
};

} // namespace sightglass
