// Not a student's program: it goes through the C library's functions.
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void numbers(const char *text) {
    char *end;
    errno = 0;
    long long whole = strtoll(text, &end, 0);
    printf("[%s] %lld %d %d", text, whole, (int)(end - text), errno == ERANGE);
    errno = 0;
    unsigned long long natural = strtoull(text, &end, 10);
    printf(" | %llu %d %d", natural, (int)(end - text), errno == ERANGE);
    errno = 0;
    double real = strtod(text, &end);
    printf(" | %g %d %d\n", real, (int)(end - text), errno == ERANGE);
}

int main(void) {
    const char *texts[] = {"", " +12z", "-017", "0x", "-", ".5e", "1e999", "1e-999", "-9223372036854775809", "18446744073709551616", "Infinity!", "5.e+2"};
    for (int i = 0; i < 12; i++) numbers(texts[i]);

    char text[40] = "one", word[10], rest[10];
    const char *volatile source = "a,b;;cd";
    strncat(strcat(text, "two"), source, 3);
    printf("%s %s %s %d %d %d\n", text, strrchr(text, 'o'), strstr(text, "tw"), !strstr(text, "x"), (int)strspn(source, "a,"), (int)strcspn(source, ";"));
    for (char *token = strtok(strdup(source), ",;"); token; token = strtok(NULL, ",;")) printf("<%s>", token);
    int kinds = 0;
    for (int c = -1; c < 256; c++) kinds += !!isalnum(c) + 2 * !!ispunct(c) + 3 * !!isspace(c) + 5 * !!isprint(c) + toupper(c) - tolower(c);
    printf(" %d %d %g\n", kinds, atoi(" -7x"), atof("2.5x"));

    int a = 0, n = 0; short h = 0; double d = 0; char c = 0;
    int got = sscanf("0x1F 70000 x:2.5 abc-def", "%i %*d %c:%lf %[a-c]-%2s%n %hd", &a, &c, &d, word, rest, &n, &h);
    printf("%d %d %c %g %s %s %d %d %d\n", got, a, c, d, word, rest, n, sscanf(" ", "%d", &a), sscanf("x", "%d", &a));

    volatile double minus = -1, zero = 0;
    errno = 0;
    int is_nan = isnan(sqrt(minus)) != 0, is_domain = errno == EDOM;
    double low = log(zero);
    printf("%d %d %f %d %.2f %.2f %.0f %e %hhu\n", is_nan, is_domain, low, errno == ERANGE, 0.125, 0.375, 0.5, 1e100, 257);
    printf("%g %g %g %g %g %g\n", hypot(3, 4 * minus), atan2(minus, 1), log10(-100 * minus), fmax(minus, zero), ceil(minus / 3) + 1, pow(2, minus));

    FILE *file = fopen("scratch.txt", "w+");
    fprintf(file, "%d first\n", 1), fputs("second\n", file), fputc('!', file);
    printf("%ld ", ftell(file));
    rewind(file);
    got = fscanf(file, "%d ", &a);
    while (fgets(text, 5, file)) printf("(%s)", text);
    printf(" %d %d %d", got, a, feof(file) != 0);
    fseek(file, -3, SEEK_END);
    ungetc(fgetc(file), file);
    printf(" %d\n", (int)fread(text, 2, 9, file));
    fclose(file);
    file = fopen("scratch.txt", "a");
    fwrite("more", 1, 4, file), fclose(file);
    file = fopen("scratch.txt", "r");
    fseek(file, 0, SEEK_END);
    printf("%ld %d", ftell(file), fputc('x', file));
    fclose(file);
    printf(" %d", remove("scratch.txt"));
    file = fopen("scratch.txt", "r");
    printf(" %d %s\n", file == NULL, strerror(errno));
}
