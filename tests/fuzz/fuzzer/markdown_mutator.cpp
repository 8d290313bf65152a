#include "tests/fuzz/fuzzer/markdown_mutator.h"

#include "tests/fuzz/targets/targets.h"

#include <array>
#include <random>

namespace sightglass::fuzz {

std::string withMoreMarkdown(std::string text, unsigned seed)
{
    constexpr auto openings =
        std::to_array<std::string_view>({"\n",          "# ",        "> ",          "- ",
                                         "1. ",         "- [x] ",    "  ",          "    ",
                                         "\t",          "```\n",     "```cpp\n",    "~~~\n",
                                         "---\n",       "===\n",     "$$\n",        "|a|b|\n|:-|-:|\n",
                                         "|c|d|\n",     "[r]: /u\n", "<div>\n",     "<!--",
                                         "word word\n", "[^1]: ",    "> [!NOTE]\n", "<details>\n",
                                         "</details>\n"});
    constexpr auto marks = std::to_array<std::string_view>(
        {"*",           "**",    "_",       "~~",         "`",         "$",          "[",
         "](http://a)", "[r]",   "![i](u)", "<http://a>", "www.a.b",   "<br>",       "&amp;",
         "&#x1F600;",   "\\",    "|",       "  \n",       "\r\n",      "é",          "語",
         "🙂",          "word ", "[^1]",    "\\|",        "<summary>", "</summary>", "</details>"});
    constexpr auto maths = std::to_array<std::string_view>({"$$",
                                                            "\\(",
                                                            "\\)",
                                                            "\\[",
                                                            "\\]",
                                                            "$x^2$",
                                                            "{",
                                                            "}",
                                                            "^",
                                                            "'",
                                                            "&",
                                                            "\\\\",
                                                            "\\frac",
                                                            "\\sqrt[",
                                                            "\\left(",
                                                            "\\right.",
                                                            "\\text{",
                                                            "\\hat",
                                                            "\\over ",
                                                            "\\hline ",
                                                            "\\not",
                                                            "\\begin{array}{c|l}",
                                                            "\\end{array}",
                                                            "\\begin{aligned}",
                                                            "\\end{aligned}"});
    constexpr unsigned oneLongIn = 200;
    std::minstd_rand random(seed);
    const size_t position = random() % (text.size() + 1);
    if (random() % oneLongIn == 0)
        return text.insert(position, 1, longLineMark);
    if (random() % 4 == 0)
        return text.insert(position, maths.at(random() % maths.size()));
    if (random() % 2 == 0)
        return text.insert(position, marks.at(random() % marks.size()));
    return text.insert(std::string_view(text).substr(0, position).rfind('\n') + 1,
                       openings.at(random() % openings.size()));
}

} // namespace sightglass::fuzz
