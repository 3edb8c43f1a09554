"""Full-screen views. Text reaches a widget only as a Rich `Text`, which is never read as markup."""
