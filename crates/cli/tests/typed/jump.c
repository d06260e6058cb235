#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <setjmp.h>
#include <errno.h>
#include <stdbool.h>

static jmp_buf env;
#define TRY switch (setjmp(env)) { case 0:
#define CATCH(x) break; case x:
#define END }
#define THROW(x) longjmp(env, x)

static long parse(const char *s) {
    char *end;
    errno = 0;
    long v = strtol(s, &end, 0);
    if (end == s || *end) THROW(1);
    if (errno == ERANGE) THROW(2);
    return v;
}

int main(int argc, char *argv[]) {
    char *line = malloc(64);
    strcpy(line, "12,0x1f,abc,99999999999999999999");
    for (char *volatile word = strtok(line, ","); word != NULL; word = strtok(NULL, ",")) {
        TRY printf("%-6s -> %ld\n", word, parse(word));
        CATCH(1) printf("%s: not a number\n", word);
        CATCH(2) printf("%.5s...: too big\n", word);
        END
    }
    int h, m; char rest[8]; float f;
    bool ok = sscanf("10:45 pm 2.5", "%d:%d %7s %f", &h, &m, rest, &f) == 4;
    printf("%d %d %d %s %.1f %zu\n", ok, h, m, rest, f, strlen(rest));
    free(line);
    return EXIT_SUCCESS;
}
