// trylevel's own <stdafx.h>, for teaching. It is not Microsoft's.
// It stands in for the header that Visual Studio used to put in every new project.
#include <stdio.h>
#include <tchar.h>
