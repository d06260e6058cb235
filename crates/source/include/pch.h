// trylevel's own <pch.h>, for teaching. It is not Microsoft's.
// It stands in for the empty header that Visual Studio puts in a new project.
