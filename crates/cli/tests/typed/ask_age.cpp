#include <iostream>
#include <limits>
#include <sstream>
using namespace std;

int main() {
    stringstream keyboard("abc\n-4\n200\n31 and more\n");
    cin.rdbuf(keyboard.rdbuf());
    int age;
    while (true) {
        try {
            cout << "Enter your age: ";
            if (!(cin >> age)) {
                cin.clear();
                cin.ignore(numeric_limits<streamsize>::max(), '\n');
                throw string("not a number");
            }
            if (age < 0 || age > 150) throw age;
            break;
        } catch (string s) {
            cout << s << endl;
        } catch (int bad) {
            cout << bad << " is no age" << endl;
        }
    }
    string rest;
    getline(cin >> ws, rest);
    cout << "You are " << age << " [" << rest << "]" << endl;
}
