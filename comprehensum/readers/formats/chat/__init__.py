"""Chat that was copied or exported as text: Slack, Teams, Discord, WhatsApp, IRC."""
