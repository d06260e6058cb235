// Not a student's program: it looks for separators with strpbrk.
#include <cstdio>
#include <cstring>

void show(const char* text, const char* separators) {
    std::printf("[%s] [%s]", text, separators);
    const char* found = std::strpbrk(text, separators);
    while (found) {
        std::printf(" %d", (int)(found - text));
        found = std::strpbrk(found + 1, separators);
    }
    std::printf("\n");
}

int main() {
    show("width=80;height=25", ";=");
    show(",a,,", ",");
    show("plain", ";=");
    show("plain", "");
    show("", ";=");

    const char accented[] = "caf\xE9 noir";
    const char* volatile letters = "\xE8\xE9";
    std::printf("%d\n", (int)(std::strpbrk(accented, letters) - accented));
}
