#include <bits/stdc++.h>
using namespace std;

struct Date { int y, m, d; };

Date parse(string text) {
    text.erase(0, text.find_first_not_of(" \t"));
    text.erase(text.find_last_not_of(" \t") + 1);
    replace(text.begin(), text.end(), '/', '-');
    vector<int> parts;
    stringstream ss(text);
    for (string piece; getline(ss, piece, '-');) {
        size_t pos;
        parts.push_back(stoi(piece, &pos));
        if (pos != piece.length()) throw runtime_error("junk: " + piece.substr(pos));
    }
    if (parts.size() != 3) throw length_error("need three parts");
    if (parts[1] < 1 || parts[1] > 12) throw out_of_range("month " + to_string(parts[1]));
    return {parts[0], parts[1], parts[2]};
}

int main() {
    ios_base::sync_with_stdio(false);
    cin.tie(NULL);
    deque<string> lines{" 2024/2/9 ", "2024-13-01", "2024-1x-01", "soon"};
    lines.push_front("1-2");
    for (size_t i = 0; i < lines.size(); i++) {
        try {
            Date d = parse(lines[i]);
            cout << d.y << '-' << setw(2) << setfill('0') << d.m << '-' << setw(2) << d.d << "\n";
        } catch (invalid_argument&) {
            cout << quoted(lines[i]) << " is no number\n";
        } catch (exception& e) {
            string s = e.what();
            transform(s.begin(), s.end(), s.begin(), ::toupper);
            cout << s << "\n";
        }
    }
}
